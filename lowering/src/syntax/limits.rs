//! The sizes past which a function is refused, before anything recurses over it.

use crate::syntax::tokens::is_punct;
use proc_macro2::{Spacing, Span, TokenStream, TokenTree};

pub const AWAIT_POINTS: usize = 4096;
const BRACKETS: usize = 160;
/// Operators, calls and `else` branches nest in the syntax tree without nesting brackets. Each
/// counts as some links, by how much of rustc's stack a debug build of the macro needs for it.
const LINKS: usize = 1024;

pub fn too_many_awaits(first_too_many: Span) -> syn::Error {
    let message = format!(
        "this function has more than {AWAIT_POINTS} await points, which is past the limit of #[explicit_fsm]: split it"
    );
    syn::Error::new(first_too_many, message)
}

/// Refuses a function by the `await` keywords in it, before any time goes into parsing it.
pub fn check_awaits(function: &TokenStream) -> syn::Result<()> {
    let (mut levels, mut awaits) = (vec![function.clone().into_iter()], 0);
    while let Some(level) = levels.last_mut() {
        match level.next() {
            None => drop(levels.pop()),
            Some(TokenTree::Group(group)) => levels.push(group.stream().into_iter()),
            Some(TokenTree::Ident(word)) if word == "await" => {
                awaits += 1;
                if awaits > AWAIT_POINTS {
                    return Err(too_many_awaits(word.span()));
                }
            }
            Some(_) => {}
        }
    }
    Ok(())
}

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
                    top.links += if matches!(other, '&' | '|') { 2 } else { 1 };
                }
            },
            TokenTree::Ident(word) => match word.to_string().as_str() {
                "as" => top.links += 1,
                "else" => top.links += 2,
                word => {
                    top.links = if after_braces { 0 } else { top.links };
                    top.links += match word {
                        "for" | "while" => 3,
                        "break" | "if" | "match" | "return" => 2,
                        _ => 0,
                    };
                }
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
                "the operators, calls and branches here chain more than {LINKS} links, which is past the limit of #[explicit_fsm]: split it with `let`"
            );
            return Err(syn::Error::new(token.span(), message));
        }
        if let TokenTree::Group(group) = token {
            let block = if top.after_braces { 2 } else { 0 };
            if levels.len() > BRACKETS {
                let message = format!(
                    "brackets nest more than {BRACKETS} deep, which is past the limit of #[explicit_fsm]: move the inner part to a function of its own"
                );
                return Err(syn::Error::new(group.span_open(), message));
            }
            levels.push(level(group.stream(), links + block));
        }
    }
    Ok(())
}
