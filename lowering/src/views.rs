//! Lowers a function outside the compiler, for `cargo fsm` and the snapshot helper.

use crate::lower::{Source, analyse};
use crate::options::{self, Arguments, Options};
use crate::{describe, emit, model, signature};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{AttrStyle, ItemFn};

/// A function that has been lowered.
pub struct Lowered {
    expansion: TokenStream,
    machine: model::Machine,
}

impl Lowered {
    /// The whole function, as the attribute writes it.
    pub fn expansion(&self) -> TokenStream {
        self.expansion.clone()
    }

    pub fn machine(&self) -> model::Machine {
        self.machine.clone()
    }
}

/// Lowers a function, whether or not it carries the attribute. An error is a refusal.
pub fn lower(function: &ItemFn, options: &Options) -> syn::Result<Lowered> {
    if function.sig.asyncness.is_none() {
        return Err(syn::Error::new(
            function.sig.fn_token.span,
            "#[explicit_fsm] lowers an `async fn`: add `async`",
        ));
    }
    let arguments = Arguments::find(&function.attrs)?;
    let (analysis, arms) = analyse(Source::of(function, options), options)?;
    let machine = describe::machine(&analysis);
    let attrs = function
        .attrs
        .iter()
        .filter(|attr| matches!(attr.style, AttrStyle::Outer) && !options::is_ours(attr));
    let (vis, signature, body) = (
        &function.vis,
        signature::lowered(&function.sig, &arguments),
        emit::body(&analysis, arms, &arguments),
    );
    Ok(Lowered { expansion: quote!(#(#attrs)* #vis #signature { #body }), machine })
}
