//! Proc macros that declare names in a body, as those of other crates do.

use proc_macro::{Delimiter, Group, TokenStream, TokenTree};

/// Declares `limit` for the body, with the call-site hygiene that `quote!` gives.
#[proc_macro_attribute]
pub fn with_limit(_: TokenStream, function: TokenStream) -> TokenStream {
    let mut tokens = Vec::from_iter(function);
    let mut body: TokenStream = "let limit = 100u32;".parse().unwrap();
    body.extend(tokens.pop());
    tokens.push(TokenTree::Group(Group::new(Delimiter::Brace, body)));
    tokens.into_iter().collect()
}

/// A statement that declares `limit`, without being given that name.
#[proc_macro]
pub fn declare_limit(_: TokenStream) -> TokenStream {
    "let limit = 100u32;".parse().unwrap()
}
