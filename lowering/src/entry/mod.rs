//! The attribute, which rustc runs in stages.
//!
//! 1. [`attribute`] passes itself to the members of an `impl` or a module, as [`inherited`]. On a
//!    function it goes behind the other attributes, as [`deferred`].
//! 2. The last of these writes the signature, and for a body the questions that rustc must answer.
//! 3. [`body`] gets the answers, and lowers.

#[cfg(feature = "views")]
pub mod eject;
mod fragments;
mod lints;
mod members;
mod questions;
#[cfg(feature = "views")]
pub(crate) mod views;
mod wrapped;

use crate::entry::members::Kind;
use crate::entry::questions::Questions;
use crate::passes::signature;
use crate::passes::{OnRefusal, Source, analyse};
use crate::print::plain::named;
use crate::print::slots;
pub use crate::print::slots::local_macros::same_names;
use crate::syntax::cfg::Configure;
use crate::syntax::flips;
use crate::syntax::limits;
use crate::syntax::options::{Arguments, Options, is_ours};
use crate::syntax::tokens::{mentions, unraw, with_stream};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream, Parser};
use syn::visit_mut::VisitMut;
use syn::{Attribute, FnArg, Signature, Visibility};

/// Attributes that do the same to the generated function as to the `async fn`.
const INERT: &str = "allow cold deny deprecated doc expect forbid ignore inline must_use should_panic warn clippy rustfmt diagnostic";

fn is_inert(attr: &Attribute) -> bool {
    let first = attr.path().segments.first();
    first.is_some_and(|first| INERT.split(' ').any(|name| first.ident == name))
}

/// A function whose body is not parsed.
struct Function {
    attrs: Vec<Attribute>,
    vis: Visibility,
    sig: Signature,
    block: Group,
}

impl Parse for Function {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (attrs, vis) = (input.call(Attribute::parse_outer)?, input.parse()?);
        let (span, ahead) = (input.span(), input.fork());
        let misplaced = |_| {
            syn::Error::new(
                span,
                "#[explicit_fsm] goes on an `async fn`, or on an `impl`, a trait or an inline module",
            )
        };
        ahead.parse::<Signature>().map_err(misplaced)?;
        let sig: Signature = input.parse()?;
        let Ok(TokenTree::Group(mut block)) = input.parse() else {
            return Err(syn::Error::new(
                sig.ident.span(),
                "#[explicit_fsm] needs a body to lower: put it on the method's implementations",
            ));
        };
        while let (Delimiter::None, Some(TokenTree::Group(inner))) =
            (block.delimiter(), block.stream().into_iter().next())
        {
            block = inner;
        }
        Ok(Self { attrs, vis, sig, block })
    }
}

impl Function {
    fn is_async(&self) -> bool {
        self.sig.asyncness.is_some() || wrapped::boxed_output(&self.sig).is_some()
    }

    /// `#[embassy_executor::task]` copies the attributes of a task both to the renamed `async fn`, and
    /// to a function that spawns it.
    fn spawns_task(&self) -> bool {
        let task = format!("__{}_task", unraw(&self.sig.ident));
        !self.is_async()
            && mentions(self.sig.output.to_token_stream(), "SpawnToken") > 0
            && mentions(self.block.stream(), &task) > 0
    }

    /// Statements that make the machine from the parameters.
    fn machine(&self, arguments: &TokenStream) -> TokenStream {
        let (mut sig, block) = (self.sig.clone(), &self.block);
        let name = sig.ident.to_string();
        if let Some(task) =
            name.strip_prefix("__").and_then(|name| name.strip_suffix("_task_inner_function"))
        {
            sig.ident = syn::parse_str(task).unwrap_or(sig.ident);
            sig.ident.set_span(self.sig.ident.span());
        }
        for input in &mut sig.inputs {
            if let FnArg::Typed(typed) = input {
                // Any other is for a harness, such as `#[case]`.
                typed
                    .attrs
                    .retain(|attr| is_inert(attr) || crate::syntax::cfg::is_conditional(attr));
            }
        }
        let function = quote!(#sig #block);
        Questions::about(block.span(), &function)
            .ask(quote!(::explicit_fsm::expansion::lower_body), quote!((#arguments) #function))
    }

    fn lowered(&self, arguments: &TokenStream) -> syn::Result<TokenStream> {
        let Self { attrs, vis, sig, block } = self;
        if Arguments::parse(arguments.clone())?.named.is_some() {
            // The enum lies beside the function, so the questions do too.
            let function = quote!(#(#attrs)* #vis #sig #block);
            named::check(&syn::parse2(function.clone())?)?;
            let receiver = quote!(::explicit_fsm::expansion::lower_body);
            return Ok(Questions::about(block.span(), &function)
                .ask(receiver, quote!((#arguments) #function)));
        }
        let (notice, machine) = (lints::must_use(attrs, sig), self.machine(arguments));
        let twin = lints::twin(attrs, vis, sig, block);
        let once = twin.is_some().then(|| quote!(#[cfg_attr(clippy, allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction))]));
        // With the user's braces the function counts as the user's code, which rustc lints.
        let body = with_stream(block, quote!(#notice #once { #machine }));
        let attrs = lints::attributes(attrs);
        let sig = match sig.asyncness {
            Some(_) => signature::lowered(sig, &Arguments::parse(arguments.clone())?),
            None => sig.clone(),
        };
        Ok(quote!(#attrs #vis #sig #body #twin))
    }
}

/// On an error the item stays as it is, so that its callers get no error of their own.
fn or_unchanged(
    item: TokenStream,
    expand: impl FnOnce(TokenStream) -> syn::Result<TokenStream>,
) -> TokenStream {
    expand(item.clone())
        .unwrap_or_else(|error| error.into_compile_error().into_iter().chain(item).collect())
}

/// A body that is past a limit gives way to the error, since rustc would be slow over it too.
fn without_body(item: TokenStream, error: syn::Error) -> TokenStream {
    let (mut tokens, error) = (Vec::from_iter(item), error.into_compile_error());
    match tokens.pop() {
        Some(TokenTree::Group(_)) => quote!(#(#tokens)* { #error }),
        _ => error,
    }
}

pub fn attribute(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let kind = members::kind(&Vec::from_iter(item.clone()));
    let parsed = Arguments::parse(arguments.clone());
    if parsed.as_ref().is_ok_and(|parsed| parsed.skip) {
        return item;
    }
    if let Some(Kind::ImplOrModule | Kind::Trait) = kind {
        return or_unchanged(item, |item| {
            if let Some(named) = parsed?.named {
                let message =
                    "a `name` is for one machine: put it on the attribute of a free function";
                return Err(syn::Error::new(named.name.span(), message));
            }
            members::pass_down(&arguments, fragments::parenthesize(item))
        });
    }
    if let Err(error) = limits::check_nesting(&item).and_then(|()| limits::check_awaits(&item)) {
        return without_body(item, error);
    }
    or_unchanged(item, |item| {
        let is_named = parsed?.named.is_some();
        let function: Function = syn::parse2(fragments::parenthesize(item.clone()))?;
        if function.spawns_task() {
            return Ok(item);
        }
        check(&function)?;
        let Function { attrs, vis, sig, block } = &function;
        let is_harness = |attr: &Attribute| {
            attr.path()
                .segments
                .last()
                .is_some_and(|last| last.ident == "main" || last.ident == "test")
        };
        if sig.asyncness.is_some() && attrs.iter().any(is_harness) {
            if is_named {
                let message = "a test or a `main` cannot return a machine with a `name`: move the body to a function of its own";
                return Err(syn::Error::new(sig.ident.span(), message));
            }
            // A harness wants an `async fn`, and takes its body away from the attributes behind it.
            let (sig, machine) = (signature::named(sig), function.machine(&arguments));
            let name = crate::syntax::names::hidden("machine");
            let body = with_stream(block, quote!(let #name = { #machine }; #name.await));
            return Ok(quote!(#(#attrs)* #vis #sig #body));
        }
        if attrs.iter().all(is_inert) {
            return function.lowered(&arguments);
        }
        Ok(quote!(#(#attrs)* #[::explicit_fsm::expansion::deferred(#arguments)] #vis #sig #block))
    })
}

fn check(function: &Function) -> syn::Result<()> {
    if !function.is_async() {
        let message = "#[explicit_fsm] lowers an `async fn`: add `async`, or if another attribute removes it, put #[explicit_fsm] above that one";
        return Err(syn::Error::new(function.sig.fn_token.span, message));
    }
    for attr in &function.attrs {
        let message = if is_ours(attr) {
            "#[explicit_fsm] is on this function twice: remove one"
        } else if attr.path().is_ident("track_caller") || attr.path().is_ident("target_feature") {
            "#[explicit_fsm] cannot carry this attribute into the machine: remove one of the two"
        } else {
            continue;
        };
        return Err(syn::Error::new_spanned(attr, message));
    }
    Ok(())
}

/// The attribute of the enclosing item, which gives way to the member's own.
pub fn inherited(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let parts = |input: ParseStream| {
        Ok((input.call(Attribute::parse_outer)?, input.parse::<TokenStream>()?))
    };
    or_unchanged(item, |item| {
        let (mut attrs, rest) = parts.parse2(item.clone())?;
        let Some(own) = attrs.iter().position(is_ours) else {
            let is_done = members::kind(&Vec::from_iter(rest)).is_none();
            return Ok(if is_done { item } else { attribute(arguments, item) });
        };
        let arguments = match attrs.remove(own).meta {
            syn::Meta::Path(_) => TokenStream::new(),
            other => other.require_list()?.tokens.clone(),
        };
        Ok(attribute(arguments, quote!(#(#attrs)* #rest)))
    })
}

/// The attribute once the function's other attributes have run.
pub fn deferred(arguments: TokenStream, item: TokenStream) -> TokenStream {
    or_unchanged(item, |item| {
        let function: Function = syn::parse2(item.clone())?;
        if function.spawns_task() {
            return Ok(item);
        }
        if !function.is_async() {
            let message = "another attribute leaves no `async fn` here for #[explicit_fsm] to lower: move the body to an `async fn` of its own, and put #[explicit_fsm] on that";
            return Err(syn::Error::new(function.sig.ident.span(), message));
        }
        function.lowered(&arguments)
    })
}

/// Lowers `[answers] { (arguments) function }`.
pub fn body(input: TokenStream) -> TokenStream {
    let parser = |input: ParseStream| {
        let answers: Group = input.parse()?;
        let rest;
        syn::braced!(rest in input);
        let (arguments, tokens): (Group, TokenStream) = (rest.parse()?, rest.parse()?);
        let mut function: syn::ItemFn = syn::parse2(tokens.clone())?;
        flips::begin(&function.sig.ident);
        let questions = Questions::about(function.block.brace_token.span.join(), &tokens);
        let (mut options, true_answers) = questions.answered(&answers);
        (options.redefined, options.origins) =
            (crate::syntax::redefined::macros(function.sig.ident.span()), false);
        Configure(&options).visit_block_mut(&mut function.block);
        let arguments = Arguments::parse(arguments.stream())?;
        if arguments.named.is_some() {
            // It has no `unsafe`, and so relies on no answer.
            return Ok(or_unchanged(tokens, |_| plain(&function, options, &arguments)));
        }
        let statements = statements(&function, &options, &arguments)?;
        flips::end(&statements);
        Ok(quote!({ #true_answers #statements }))
    };
    parser.parse2(input).unwrap_or_else(|error| {
        let error = error.into_compile_error();
        quote!({ #error })
    })
}

/// The items that the attribute writes if it has a `name`.
fn plain(
    function: &syn::ItemFn,
    options: Options,
    arguments: &Arguments,
) -> syn::Result<TokenStream> {
    let (options, mut function) = (Options { plain: true, ..options }, function.clone());
    function.sig.inputs = (function.sig.inputs.into_iter())
        .filter_map(|mut input| {
            let (FnArg::Typed(syn::PatType { attrs, .. })
            | FnArg::Receiver(syn::Receiver { attrs, .. })) = &mut input;
            Configure(&options).keeps(attrs).then_some(input)
        })
        .collect();
    named::check(&function)?;
    let (analysis, arms) = analyse(Source::of(&function, &options), &options, OnRefusal::Stop)?;
    named::items(&function, &analysis, arms, arguments)
}

/// The body of the function that the attribute writes.
fn statements(
    function: &syn::ItemFn,
    options: &Options,
    arguments: &Arguments,
) -> syn::Result<TokenStream> {
    let mut source = Source::of(function, options);
    if let Some(output) =
        wrapped::boxed_output(&function.sig).filter(|_| function.sig.asyncness.is_none())
    {
        source.output = Some(output);
        wrapped::lower_boxed(&mut source, options, arguments)?;
        let statements = source.block.stmts;
        return Ok(quote!(#(#statements)*));
    }
    wrapped::lower_instrumented(&mut source, options)?;
    let (analysis, arms) = analyse(source, options, OnRefusal::Stop)?;
    Ok(slots::body(&analysis, arms, arguments))
}
