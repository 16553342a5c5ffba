//! Prints code. prettyplease does the work.

mod expansion;
mod fold;
mod listing;
mod macros;
mod named;
mod sketch;
mod stand_in;
mod unbroken;

pub use expansion::expansion;
pub use listing::{Listing, filled};
pub use sketch::{configuration, sketch};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use stand_in::StandIns;
use syn::visit_mut::VisitMut;

/// Formats a sequence of items.
pub fn items(tokens: TokenStream) -> syn::Result<String> {
    let mut stand_ins = StandIns::apart_from(&tokens.to_string());
    Ok(print(syn::parse2(tokens)?, &mut stand_ins))
}

fn print(mut file: syn::File, stand_ins: &mut StandIns) -> String {
    macros::Opener(stand_ins).visit_file_mut(&mut file);
    unbroken::Joiner(stand_ins).visit_file_mut(&mut file);
    stand_ins.restore(&prettyplease::unparse(&file))
}

/// An expression on one line, with `{ .. }` for what is in braces. The result does not depend on
/// how the expression was laid out.
pub fn outline(expression: &str) -> String {
    let printed = expression.parse().ok().and_then(|tokens| {
        let tokens = without_blocks(tokens);
        items(quote!(const _: () = #tokens;)).ok()
    });
    match printed.as_ref().and_then(|text| text.trim_end().strip_suffix(';')?.split_once("= ")) {
        Some((_, text)) => one_line(text).replace("{}", "{ .. }"),
        None => expression.to_owned(),
    }
}

fn without_blocks(tokens: TokenStream) -> TokenStream {
    let emptied = tokens.into_iter().map(|token| match token {
        TokenTree::Group(group) => {
            let inner = match group.delimiter() {
                Delimiter::Brace => TokenStream::new(),
                _ => without_blocks(group.stream()),
            };
            proc_macro2::Group::new(group.delimiter(), inner).into()
        }
        other => other,
    });
    emptied.collect()
}

/// Undoes the printer's line breaks.
fn one_line(text: &str) -> String {
    let mut joined = String::new();
    for line in text.lines().map(str::trim) {
        if line.starts_with([')', ']']) || line.starts_with('>') && joined.ends_with(',') {
            joined.truncate(joined.trim_end_matches(',').len());
        } else if !(joined.is_empty() || joined.ends_with(['(', '[', '<']) || line.starts_with('.'))
        {
            joined.push(' ');
        }
        joined += line;
    }
    joined
}
