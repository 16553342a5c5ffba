//! Keeps the lints that look for an `async fn`, which the lowered function no longer is.

use crate::syntax::tokens::{mentions, unraw};
use proc_macro2::{Group, Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Attribute, Signature, Type, Visibility};

/// A statement that sets off `unused_must_use` at a `#[must_use]` that has lost its effect. rustc
/// applies the attribute to the awaited output only for an `async fn`.
pub fn must_use(attrs: &[Attribute], signature: &Signature) -> Option<TokenStream> {
    let attr =
        attrs.iter().find_map(|attr| attr.path().get_ident().filter(|name| *name == "must_use"))?;
    signature.asyncness?;
    if let Type::Path(output) = crate::passes::signature::output(signature)?
        && output.path.segments.last()?.ident == "Result"
    {
        return None;
    }
    let call = quote_spanned!(attr.span()=> awaited_output(););
    Some(quote!({
        #[must_use = "under #[explicit_fsm], rustc cannot report a caller that ignores the awaited output: \
                      move #[must_use] to the output's type, or allow `unused_must_use` on this function"]
        const fn awaited_output() -> bool { true }
        #call
    }))
}

/// `#[allow(..)]` for an `#[expect(..)]`, and any other attribute as it is.
fn without_expecting(attr: &Attribute) -> TokenStream {
    match &attr.meta {
        syn::Meta::List(syn::MetaList { path, tokens, .. }) if path.is_ident("expect") => {
            quote!(#[allow(#tokens)])
        }
        _ => attr.to_token_stream(),
    }
}

/// The attributes of the lowered function. A lint of clippy's that is expected may be lost or go to
/// the twin, and two that spare an `async fn` must spare this one.
pub fn attributes(attrs: &[Attribute]) -> TokenStream {
    let attrs = attrs.iter().map(|attr| match attr.to_token_stream() {
        tokens if mentions(tokens.clone(), "clippy") > 0 => without_expecting(attr),
        tokens => tokens,
    });
    quote!(#(#attrs)* #[cfg_attr(clippy, allow(clippy::double_must_use, clippy::should_implement_trait))])
}

/// For clippy alone, the function as it was written, under another name.
///
/// No item can be added to a trait or its `impl`, so the function must have a visibility or start its
/// line. An `impl` in the body would conflict with its copy.
pub fn twin(
    attrs: &[Attribute],
    vis: &Visibility,
    signature: &Signature,
    block: &Group,
) -> Option<TokenStream> {
    let start = signature.asyncness?.span.start();
    let may_be_in_trait =
        matches!(vis, Visibility::Inherited) && (start.column > 0 || start.line <= 1);
    if may_be_in_trait || mentions(block.stream(), "impl") > 0 {
        return None;
    }
    let name =
        Ident::new(&format!("{}_as_written", unraw(&signature.ident)), signature.ident.span());
    let (signature, attrs) =
        (Signature { ident: name, ..signature.clone() }, attrs.iter().map(without_expecting));
    Some(quote! {
        #[cfg(clippy)]
        #(#attrs)*
        #[allow(dead_code, non_snake_case, clippy::wrong_self_convention)]
        #vis #signature #block
    })
}
