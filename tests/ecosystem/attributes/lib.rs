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

/// The name `view`, without being given it.
#[proc_macro]
pub fn view(_: TokenStream) -> TokenStream {
    "view".parse().unwrap()
}

/// A `Tag` whose type only unreachable code settles, by a name that it is not given.
#[proc_macro]
pub fn tag_of_x(_: TokenStream) -> TokenStream {
    "{ let t = Tag(std::marker::PhantomData); if false { loop {} t.is(&x); } t }".parse().unwrap()
}
