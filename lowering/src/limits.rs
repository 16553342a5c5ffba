//! The sizes past which a function is refused, before anything recurses over it.

use crate::tokens::is_punct;
use proc_macro2::{Spacing, TokenStream, TokenTree};

pub const AWAIT_POINTS: usize = 4096;
const BRACKETS: usize = 256;
/// Operators, calls and `else` branches nest in the syntax tree without nesting brackets.
const LINKS: usize = 1024;

/// Refuses tokens that are nested too deeply to parse. It does not recurse.
pub fn check_nesting(tokens: &TokenStream) -> syn::Result<()> {
    struct Level {
        tokens: proc_macro2::token_stream::IntoIter,
        /// The links of the chains that the enclosing levels are in, and of this level's.
        outer: usize,
        links: usize,
        after_braces: bool,
        after_hash: bool,
        /// Whether a `|` or a `<` is open, inside which a comma does not end the chain.
        bar: bool,
        angles: usize,
    }

    let level = |tokens: TokenStream, outer| Level {
        tokens: tokens.into_iter(),
        outer,
        links: 0,
        after_braces: false,
        after_hash: false,
        bar: false,
        angles: 0,
    };
    let mut levels = vec![level(tokens.clone(), 0)];
    while let Some(top) = levels.last_mut() {
        let Some(token) = top.tokens.next() else {
            levels.pop();
            continue;
        };
        let after_braces = std::mem::take(&mut top.after_braces);
        let is_attribute = top.after_hash;
        top.after_hash = is_punct(Some(&token), '#') || is_attribute && is_punct(Some(&token), '!');
        match &token {
            TokenTree::Punct(punct) => match punct.as_char() {
                ';' => (top.links, top.bar, top.angles) = (0, false, 0),
                ',' if !top.bar && top.angles == 0 => top.links = 0,
                '#' if after_braces => top.links = 0,
                ',' | '#' | ':' | '\'' => {}
                '=' if punct.spacing() == Spacing::Joint => (top.bar, top.angles) = (false, 0),
                other => {
                    top.bar ^= other == '|';
                    top.angles = (top.angles + usize::from(other == '<'))
                        .saturating_sub(usize::from(other == '>'));
                    top.links += 1;
                }
            },
            TokenTree::Ident(word) => match word.to_string().as_str() {
                "else" | "as" => top.links += 1,
                _ if after_braces => top.links = 0,
                "return" | "break" | "if" | "match" | "while" | "for" => top.links += 1,
                _ => {}
            },
            TokenTree::Literal(_) if after_braces => top.links = 0,
            TokenTree::Literal(_) => {}
            TokenTree::Group(group) => {
                top.after_braces = group.delimiter() == proc_macro2::Delimiter::Brace;
                top.links += usize::from(!top.after_braces && !is_attribute);
            }
        }
        let links = top.outer + top.links;
        if links > LINKS {
            let message = format!(
                "this expression chains more than {LINKS} operators, calls and branches, which is past the limit of #[explicit_fsm]: split it with `let`"
            );
            return Err(syn::Error::new(token.span(), message));
        }
        if let TokenTree::Group(group) = token {
            if levels.len() > BRACKETS {
                let message = format!(
                    "brackets nest more than {BRACKETS} deep, which is past the limit of #[explicit_fsm]: move the inner part to a function of its own"
                );
                return Err(syn::Error::new(group.span_open(), message));
            }
            levels.push(level(group.stream(), links));
        }
    }
    Ok(())
}
