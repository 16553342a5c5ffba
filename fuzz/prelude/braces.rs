//! An attribute that gives braces and `if`s the edition that this crate is compiled in.

use proc_macro::{Delimiter, Group, Span, TokenStream, TokenTree};

/// Changes the tokens that the bits of the argument choose, in turn. The first is the body.
#[proc_macro_attribute]
pub fn braces(bits: TokenStream, item: TokenStream) -> TokenStream {
    respan(item, &mut bits.to_string().parse().expect("a number"))
}

fn respan(tokens: TokenStream, bits: &mut u32) -> TokenStream {
    let mut changed = Vec::new();
    for mut token in tokens {
        let mut span = token.span();
        let counts = match &token {
            TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
            other => other.to_string() == "if",
        };
        if counts {
            if *bits % 2 == 1 {
                span = Span::call_site().located_at(span);
            }
            *bits = bits.rotate_right(1);
        }
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), respan(group.stream(), bits)).into();
        }
        token.set_span(span);
        changed.push(token);
    }
    changed.into_iter().collect()
}
