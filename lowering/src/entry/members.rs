//! Passes the attribute from an `impl`, a trait or a module to the items in it.
//!
//! ```text
//! #[explicit_fsm(a)] impl T { async fn f() {} }   =>   impl T { #[inherited(a)] async fn f() {} }
//! ```
//!
//! Nothing is parsed, so the other items reach rustc as they were written.

use crate::syntax::options::Arguments;
use crate::syntax::tokens::{flattened, is_punct, with_stream};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;

#[derive(PartialEq)]
pub enum Kind {
    /// An `async fn`, or what `#[async_trait]` has made of one.
    Function,
    ImplOrModule,
    Trait,
}

/// What an item is, by its first words. `None` if the attribute has nothing to do there.
pub fn kind(item: &[TokenTree]) -> Option<Kind> {
    let item = flattened(item.iter().cloned());
    if is_punct(item.last(), ';') {
        return None;
    }
    let words = item.iter().filter(|token| matches!(token, TokenTree::Ident(_)));
    let mut words = words.map(ToString::to_string);
    match words.find(|word| !matches!(word.as_str(), "pub" | "unsafe" | "extern"))?.as_str() {
        "async" => Some(Kind::Function),
        "fn" if words.any(|word| word == "async_trait") => Some(Kind::Function),
        "impl" | "mod" => Some(Kind::ImplOrModule),
        "trait" => Some(Kind::Trait),
        _ => None,
    }
}

/// Whether `tokens` end as an item or an inner attribute does. Braces in the middle of an item cut it
/// in two, and [`kind`] finds nothing in the second part.
fn are_whole(tokens: &[TokenTree]) -> bool {
    match flattened(tokens.last().cloned()).last() {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => true,
        last => {
            is_punct(last, ';')
                || tokens.len() == 3
                    && is_punct(tokens.get(1), '!')
                    && is_punct(tokens.first(), '#')
        }
    }
}

pub fn pass_down(arguments: &TokenStream, item: TokenStream) -> syn::Result<TokenStream> {
    let mut item = flattened(item);
    let mut arguments = arguments.clone();
    // Every override of a default method would otherwise have to be a machine.
    if kind(&item) == Some(Kind::Trait) && !Arguments::parse(arguments.clone())?.opaque {
        arguments = quote!(opaque, #arguments);
    }
    if let Some(TokenTree::Group(braces)) = item.last_mut() {
        let (mut members, mut member) = (TokenStream::new(), Vec::new());
        for token in braces.stream() {
            member.push(token);
            if are_whole(&member) {
                if kind(&member).is_some() {
                    members.extend(quote!(#[::explicit_fsm::expansion::inherited(#arguments)]));
                }
                members.extend(member.drain(..));
            }
        }
        members.extend(member);
        *braces = with_stream(braces, members);
    }
    Ok(item.into_iter().collect())
}
