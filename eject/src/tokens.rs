//! Tokens one after another, and where in the file each came from.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};
use quote::ToTokens;
use std::ops::Range;

/// A token, or one delimiter of a group.
pub struct Leaf {
    pub text: String,
    pub span: Span,
    /// Whether the next must follow with no space.
    pub is_joint: bool,
}

pub fn leaves(tokens: impl ToTokens) -> Vec<Leaf> {
    fn add(tokens: TokenStream, all: &mut Vec<Leaf>) {
        let leaf = |text: &str, span| Leaf { text: text.to_owned(), span, is_joint: false };
        for token in tokens {
            let TokenTree::Group(group) = token else {
                let is_joint =
                    matches!(&token, TokenTree::Punct(it) if it.spacing() == Spacing::Joint);
                all.push(Leaf { is_joint, ..leaf(&token.to_string(), token.span()) });
                continue;
            };
            let pair = match group.delimiter() {
                Delimiter::Parenthesis => Some(("(", ")")),
                Delimiter::Brace => Some(("{", "}")),
                Delimiter::Bracket => Some(("[", "]")),
                Delimiter::None => None,
            };
            all.extend(pair.map(|(open, _)| leaf(open, group.span_open())));
            add(group.stream(), all);
            all.extend(pair.map(|(_, close)| leaf(close, group.span_close())));
        }
    }
    let mut all = Vec::new();
    add(tokens.into_token_stream(), &mut all);
    all
}

/// The bytes of a span, if it is in the same text as `known`.
pub fn bytes(span: Span, known: Span) -> Option<Range<usize>> {
    span.join(known).map(|_| span.byte_range())
}

/// The bytes of a node that was parsed from a text.
pub fn extent(node: impl ToTokens) -> Range<usize> {
    let tokens: Vec<_> = node.into_token_stream().into_iter().collect();
    let ends = tokens.first().zip(tokens.last());
    ends.map_or(0..0, |(first, last)| first.span().byte_range().start..last.span().byte_range().end)
}

/// Rebuilds tokens with some identifiers replaced.
pub fn replaced(tokens: TokenStream, name: &str, by: &TokenStream) -> TokenStream {
    let each = |token| match token {
        TokenTree::Ident(ident) if ident == name => by.clone(),
        TokenTree::Group(group) => {
            proc_macro2::Group::new(group.delimiter(), replaced(group.stream(), name, by))
                .into_token_stream()
        }
        other => other.into(),
    };
    tokens.into_iter().flat_map(each).collect()
}
