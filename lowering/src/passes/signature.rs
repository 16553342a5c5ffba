//! Turns the signature of an `async fn` into that of a function which returns a machine.
//!
//! ```text
//! async fn f(mut a: A, (b, c): D) -> T   =>   fn f(a: A, argument1: D) -> impl Future<Output = T> + StateMachine
//! ```

use crate::ir::body::Var;
use crate::ir::marks;
use crate::passes::resolve::reference;
use crate::syntax::cfg::Configure;
use crate::syntax::names::Names;
use crate::syntax::options::{Arguments, Options};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, FnArg, Pat, ReceiverKind, ReturnType, Signature, Type, parse_quote};

/// What a parameter with a pattern is called.
const UNNAMED_PARAMETER: &str = "__argument";

#[derive(Clone)]
pub struct Parameter {
    /// What the body calls the argument.
    pub name: Ident,
    /// The variable that holds it when the machine is made.
    pub given: Ident,
    pub mutable: bool,
    /// Its pattern, unless that is the name.
    pub pattern: Option<Pat>,
    pub ty: Option<Type>,
    pub attrs: Vec<Attribute>,
}

impl Parameter {
    /// Tells the parameter's variable what the signature says of it.
    pub fn describe(&self, var: &mut Var) {
        var.reference = self.ty.as_ref().and_then(reference);
        (var.is_unnamed_parameter, var.open) = (self.pattern.is_some(), false);
    }
}

impl ToTokens for Parameter {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.name.to_tokens(tokens);
        self.pattern.to_tokens(tokens);
    }
}

/// Gives each parameter a plain name, and returns what the body is to do with it.
fn name_parameters(signature: &mut Signature) -> Vec<Parameter> {
    let mut names = Names::avoiding(signature.inputs.to_token_stream());
    let parameter = |input: &mut FnArg| match input {
        FnArg::Receiver(receiver) => {
            let ty = match &receiver.kind {
                ReceiverKind::Reference(_, _, mutability) => Some(parse_quote!(&#mutability Self)),
                ReceiverKind::Typed(_, ty) => Some((**ty).clone()),
                _ => None,
            };
            let (name, mutable) = (
                Ident::new("self", receiver.self_token.span),
                receiver.mutability.take().is_some(),
            );
            Parameter {
                given: name.clone(),
                name,
                mutable,
                pattern: None,
                ty,
                attrs: receiver.attrs.clone(),
            }
        }
        FnArg::Typed(typed) => {
            let (name, mutable, pattern) = match &*typed.pat {
                Pat::Ident(plain) if plain.by_ref.is_none() && plain.subpat.is_none() => {
                    (plain.ident.clone(), plain.mutability.is_some(), None)
                }
                other => (
                    Ident::new(&names.numbered(UNNAMED_PARAMETER), typed.colon_token.span),
                    true,
                    Some(other.clone()),
                ),
            };
            let attrs = typed.attrs.clone();
            *typed.pat = marks::binding(name.clone());
            typed.attrs.retain(|attr| !attr.path().is_ident("expect"));
            Parameter {
                given: name.clone(),
                name,
                mutable,
                pattern,
                ty: Some((*typed.ty).clone()),
                attrs,
            }
        }
    };
    signature.inputs.iter_mut().map(parameter).collect()
}

pub fn parameters(signature: &Signature, options: &Options) -> Vec<Parameter> {
    let mut parameters = name_parameters(&mut signature.clone());
    parameters.retain_mut(|parameter| Configure(options).keeps(&mut parameter.attrs));
    parameters
}

/// The declared output, or `None` for `()`. Only a function can spell `!`.
pub fn output(signature: &Signature) -> Option<Type> {
    match &signature.output {
        ReturnType::Type(_, ty) if matches!(**ty, Type::Never(_)) => {
            Some(parse_quote!(::explicit_fsm::expansion::Never))
        }
        ReturnType::Type(_, ty) if !matches!(&**ty, Type::Tuple(unit) if unit.elems.is_empty()) => {
            Some((**ty).clone())
        }
        _ => None,
    }
}

/// The signature with a plain name for each parameter.
pub fn named(signature: &Signature) -> Signature {
    let mut named = signature.clone();
    name_parameters(&mut named);
    named
}

/// The `impl` has this crate's edition, 2024, so it captures all lifetimes as an `async fn` does.
pub fn lowered(signature: &Signature, arguments: &Arguments) -> Signature {
    let mut lowered = Signature { asyncness: None, ..named(signature) };
    let output = output(signature).map_or_else(|| quote!(()), ToTokens::into_token_stream);
    let machine = (!arguments.opaque).then(|| quote!(+ ::explicit_fsm::StateMachine));
    lowered.output = parse_quote!(-> impl ::core::future::Future<Output = #output> #machine);
    lowered
}
