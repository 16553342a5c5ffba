//! The lowering behind `#[explicit_fsm]`: from an `async fn` to a state machine, as tokens or as
//! plain data. The attribute, `cargo fsm` and the snapshot helper all call it.
//!
//! | Pass | What it does |
//! |---|---|
//! | `items`, `cfg` | Take items out of the body, and remove what is configured off. |
//! | `resolve` | Finds what each name means, and what is known of each macro. |
//! | `split` | Makes each await a statement, and names the temporaries around it. |
//! | `cut` | Cuts the body into one arm for each state and join. |
//! | `flow` | Finds last uses, moves and borrows. |
//! | `residence`, `rooms` | Give held values their slots, and decide which slots share bytes. |
//! | `emit`, `describe` | Write the expansion, or the [`model::Machine`]. |
//!
//! This crate is a detail of `explicit-fsm`, and its API follows no stability promise.

mod bits;
mod body;
mod cfg;
mod cut;
mod describe;
mod emit;
mod flow;
mod ir;
mod items;
mod limits;
mod lower;
mod marks;
pub mod model;
mod names;
mod options;
mod original;
mod patterns;
mod places;
mod quotation;
mod redefined;
mod residence;
mod resolve;
mod rooms;
mod signature;
mod split;
pub mod stages;
mod tokens;
mod wrapped;

pub use limits::check_nesting;
pub use options::{Edition, Options};

use lower::{Source, analyse};
use options::Arguments;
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
    let (analysis, arms) = analyse(source(function, options), options)?;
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

fn source(function: &ItemFn, options: &Options) -> Source {
    Source {
        is_unsafe: matches!(function.sig.safety, syn::Safety::Unsafe(_)),
        name: function.sig.ident.clone(),
        parameters: signature::parameters(&function.sig, options),
        captured: false,
        output: signature::output(&function.sig),
        inner_attrs: function
            .attrs
            .iter()
            .filter(|attr| matches!(attr.style, AttrStyle::Inner(_)))
            .cloned()
            .collect(),
        block: (*function.block).clone(),
        lowered: None,
    }
}

/// The body of the function that the attribute writes.
fn statements(
    function: &ItemFn,
    options: &Options,
    arguments: &Arguments,
) -> syn::Result<TokenStream> {
    let mut source = source(function, options);
    if let Some(output) =
        wrapped::boxed_output(&function.sig).filter(|_| function.sig.asyncness.is_none())
    {
        source.output = Some(output);
        wrapped::lower_boxed(&mut source, options, arguments)?;
        let statements = source.block.stmts;
        return Ok(quote!(#(#statements)*));
    }
    wrapped::lower_instrumented(&mut source, options)?;
    let (analysis, arms) = analyse(source, options)?;
    Ok(emit::body(&analysis, arms, arguments))
}
