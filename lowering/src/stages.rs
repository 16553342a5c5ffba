//! The attribute, which rustc runs in up to three stages.
//!
//! A proc macro cannot evaluate `cfg` or learn an edition, so it has rustc do both:
//! 1. [`attribute`] goes behind the function's other attributes, and asks about each `cfg`.
//! 2. [`configured`] writes the signature, and a `macro_rules!` that tells the edition.
//! 3. [`body`] lowers.
//!
//! The first two are one when there is nothing to ask.

use crate::editions::Contexts;
use crate::lower::{Source, analyse};
use crate::options::{Arguments, Options};
use crate::{cfg, emit, limits, signature, wrapped};
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Signature, Visibility};

/// Attributes that do the same to the generated function as to the `async fn`.
const INERT: &str = "allow cold deny deprecated doc expect forbid ignore inline must_use should_panic warn clippy rustfmt diagnostic";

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
                "#[explicit_fsm] goes on an `async fn`: for an `impl` or a trait, put it on each method",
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
        if sig.asyncness.is_none() && wrapped::boxed_output(&sig).is_none() {
            let message = "#[explicit_fsm] lowers an `async fn`: add `async`, or if another attribute removes it, put #[explicit_fsm] above that one";
            return Err(syn::Error::new(sig.fn_token.span, message));
        }
        Ok(Self { attrs, vis, sig, block })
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
    if let Err(error) = limits::check_nesting(&item).and_then(|()| limits::check_awaits(&item)) {
        return without_body(item, error);
    }
    or_unchanged(item, |item| {
        Arguments::parse(arguments.clone())?;
        let function: Function = syn::parse2(item)?;
        let Function { attrs, vis, sig, block } = &function;
        let last_name = |attr: &Attribute| {
            attr.path().segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
        };
        if let Some(again) = attrs.iter().find(|attr| crate::options::is_ours(attr)) {
            return Err(syn::Error::new_spanned(
                again,
                "#[explicit_fsm] is on this function twice: remove one",
            ));
        }
        if let Some(attr) = attrs.iter().find(|attr| {
            attr.path().is_ident("track_caller") || attr.path().is_ident("target_feature")
        }) {
            return Err(syn::Error::new_spanned(
                attr,
                "#[explicit_fsm] cannot carry this attribute into the machine: remove one of the two",
            ));
        }
        if sig.inputs.is_empty()
            && sig.asyncness.is_some()
            && attrs.iter().any(|attr| matches!(last_name(attr).as_str(), "main" | "test"))
        {
            // A harness would bury the body in an async block, so the body becomes a function.
            let name = &sig.ident;
            return Ok(
                quote!(#(#attrs)* #vis #sig { #[::explicit_fsm::explicit_fsm(#arguments)] #sig #block #name().await }),
            );
        }
        let predicates = cfg::predicates(quote!(#sig #block));
        let is_inert = |attr: &Attribute| {
            attr.path()
                .segments
                .first()
                .is_some_and(|first| INERT.split(' ').any(|name| first.ident == name))
        };
        if predicates.is_empty() && attrs.iter().all(is_inert) {
            return with_signature(arguments, &[], function);
        }
        let keys = predicates.iter().map(cfg::key);
        Ok(quote! {
            #(#attrs)*
            #[::explicit_fsm::expansion::configured(#arguments)]
            #(#[cfg_attr(#predicates, doc(explicit_fsm_holds = #keys))])*
            #vis #sig #block
        })
    })
}

pub fn configured(arguments: TokenStream, item: TokenStream) -> TokenStream {
    or_unchanged(item, |item| {
        let (mut function, mut holding): (Function, _) = (syn::parse2(item)?, Vec::new());
        function.attrs.retain(|attr| match attr.parse_args::<syn::MetaNameValue>() {
            Ok(answer) if answer.path.is_ident("explicit_fsm_holds") => {
                (holding.push(answer.value), false).1
            }
            _ => true,
        });
        with_signature(arguments, &holding, function)
    })
}

fn with_signature(
    arguments: TokenStream,
    holding: &[syn::Expr],
    function: Function,
) -> syn::Result<TokenStream> {
    let Function { attrs, vis, sig, block } = function;
    let lowered = if sig.asyncness.is_some() {
        signature::lowered(&sig, &Arguments::parse(arguments.clone())?)
    } else {
        sig.clone()
    };
    let function = quote!(#sig #block);
    let edition = Contexts::of(block.span(), function.clone()).ask(
        quote!(::explicit_fsm::expansion::lower_body),
        quote!((#arguments) (#(#holding)*) #function),
    );
    let mut body = Group::new(Delimiter::Brace, edition);
    body.set_span(Span::call_site().located_at(block.span()));
    Ok(quote!(#(#attrs)* #vis #lowered #body))
}

pub fn body(input: TokenStream) -> TokenStream {
    let parser = |input: ParseStream| {
        let years = input.parse::<Group>()?.stream();
        let rest;
        syn::braced!(rest in input);
        let (arguments, holding): (Group, Group) = (rest.parse()?, rest.parse()?);
        let texts = holding
            .stream()
            .into_iter()
            .filter_map(|text| syn::parse2::<syn::LitStr>(text.into_token_stream()).ok());
        let tokens: TokenStream = rest.parse()?;
        let function: syn::ItemFn = syn::parse2(tokens.clone())?;
        let contexts = Contexts::of(function.block.brace_token.span.join(), tokens);
        let (edition, editions) = contexts.answered(years.clone());
        let redefined = crate::redefined::macros(function.sig.ident.span());
        let options = Options {
            edition,
            editions,
            cfg: Some(texts.map(|text| text.value()).collect()),
            redefined,
            origins: false,
        };
        let statements = statements(&function, &options, &Arguments::parse(arguments.stream())?)?;
        let confirmation = contexts.confirm(&years);
        Ok(quote!(#confirmation #statements))
    };
    let statements =
        syn::parse::Parser::parse2(parser, input).unwrap_or_else(syn::Error::into_compile_error);
    quote!({ #statements })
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
    let (analysis, arms) = analyse(source, options)?;
    Ok(emit::body(&analysis, arms, arguments))
}
