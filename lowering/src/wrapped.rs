//! Lowers the async block that another attribute has made of the user's body.
//!
//! `#[tracing::instrument]` and `#[async_trait]` both move the body into `async move { .. }`. That
//! block becomes a machine, with its captures for parameters.
//!
//! ```text
//! async move { body }   =>   (|a, b| { machine of body })(a, b)
//! ```

use crate::body::Body;
use crate::flow::{Flow, How};
use crate::ir::{Arm, Entry, Stmt};
use crate::lower::{Source, analyse};
use crate::marks::{self, Mark};
use crate::names::{Names, hidden};
use crate::options::{Arguments, Options};
use crate::resolve::{Resolver, reference};
use crate::signature::Parameter;
use crate::tokens::hygiene;
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;
use syn::{Block, Expr, GenericArgument, Pat, PathArguments, Signature, Type, TypeParamBound};

/// The block that `#[instrument]` made of a body.
fn instrumented(block: &mut Block) -> Option<&mut Expr> {
    block.stmts.iter_mut().find_map(|stmt| match stmt {
        syn::Stmt::Local(syn::Local { pat: Pat::Ident(name), init: Some(init), .. })
            if name.ident == "__tracing_instrument_future" =>
        {
            Some(&mut *init.expr)
        }
        syn::Stmt::Expr(Expr::Block(inner), None) => instrumented(&mut inner.block),
        _ => None,
    })
}

/// The output of a method that `#[async_trait]` has rewritten.
pub fn boxed_output(signature: &Signature) -> Option<Type> {
    fn output(ty: &Type) -> Option<Type> {
        let path = match ty {
            Type::Path(ty) => &ty.path,
            Type::TraitObject(ty) => ty.bounds.iter().find_map(|bound| {
                if let TypeParamBound::Trait(bound) = bound { Some(&bound.path) } else { None }
            })?,
            _ => return None,
        };
        let PathArguments::AngleBracketed(generics) = &path.segments.last()?.arguments else {
            return None;
        };
        match generics.args.first()? {
            GenericArgument::Type(inner) => output(inner),
            GenericArgument::AssocType(bound) => Some(bound.ty.clone()),
            _ => None,
        }
    }
    let syn::ReturnType::Type(_, ty) = &signature.output else { return None };
    output(ty).filter(|_| {
        signature.generics.lifetimes().any(|parameter| parameter.lifetime.ident == "async_trait")
    })
}

/// Lowers the block in `Box::pin(async move { .. })`.
pub fn lower_boxed(
    source: &mut Source,
    options: &Options,
    arguments: &Arguments,
) -> syn::Result<()> {
    let mut block = source.block.clone();
    if let Some(syn::Stmt::Expr(Expr::Call(call), None)) = block.stmts.last_mut()
        && let Some(future @ Expr::Async(_)) = call.args.first_mut()
    {
        lower_block(future, source, options, arguments)?;
        source.block = block;
        return Ok(());
    }
    Err(syn::Error::new(
        source.name.span(),
        "#[explicit_fsm] does not know what another attribute made of this method: put #[explicit_fsm] above the others",
    ))
}

/// Lowers the block that `#[instrument]` made, if there is one.
pub fn lower_instrumented(source: &mut Source, options: &Options) -> syn::Result<()> {
    let mut block = source.block.clone();
    if let Some(future) = instrumented(&mut block) {
        lower_block(future, source, options, &Arguments::default())?;
        source.lowered = Some(block);
    }
    Ok(())
}

fn lower_block(
    future: &mut Expr,
    outer: &Source,
    options: &Options,
    arguments: &Arguments,
) -> syn::Result<()> {
    let Expr::Async(made) = future else { return Ok(()) };
    let (context, block) = (hygiene(made.async_token.span), made.block.clone());
    let (parameters, checks) = captures(future.clone(), &outer.parameters, options);
    let (name, output) = (outer.name.clone(), outer.output.clone());
    let mut source = Source {
        name,
        parameters,
        captured: true,
        is_unsafe: outer.is_unsafe,
        output,
        inner_attrs: Vec::new(),
        block,
        lowered: None,
    };

    // With `err` or `ret`, the body lies one block deeper.
    let (mut lowered, mut result, mut found) = (source.block.clone(), Ok(()), false);
    marks::Descend(&mut |part: &mut Expr| match part {
        Expr::Await(e) if !found && matches!(&*e.base, Expr::Async(inner) if hygiene(inner.async_token.span) == context && context != 0) => {
            (result, found) = (lower_block(&mut e.base, &source, options, arguments), true);
            false
        }
        _ => !matches!(part, Expr::Async(_) | Expr::Closure(_)),
    })
    .visit_block_mut(&mut lowered);
    result?;
    source.lowered = found.then_some(lowered);

    let given: Vec<Expr> =
        source.parameters.iter().map(|parameter| marks::path(parameter.name.clone())).collect();
    let names: Vec<_> = (0..given.len()).map(|index| hidden(&format!("captured{index}"))).collect();
    source
        .parameters
        .iter_mut()
        .zip(&names)
        .for_each(|(parameter, name)| parameter.given = name.clone());
    let (analysis, arms) = analyse(source, options)?;
    let machine = Expr::Verbatim(crate::emit::body(&analysis, arms, arguments));
    let mut call: syn::ExprMatch = syn::parse_quote!(match () { (#(#names,)*) => {} });
    *call.expr = marks::tuple(given);
    *call.arms[0].body = Expr::Verbatim(quote!({ #(#checks)* #machine }));
    *future = Expr::Match(call);
    Ok(())
}

/// The parameters that an async block captures, in its order. With them, for each that it names
/// only by fields, a check that it takes it whole all the same.
fn captures(
    mut future: Expr,
    all: &[Parameter],
    options: &Options,
) -> (Vec<Parameter>, Vec<proc_macro2::TokenStream>) {
    let mut body = Body::new(options, Names::avoiding(future.to_token_stream()));
    let mut resolver = Resolver::new(&mut body, Default::default());
    let mut declared = Vec::new();
    for parameter in all {
        match parameter.pattern.clone() {
            Some(mut pat) => crate::patterns::each_ident(&mut pat, &mut |binding| {
                let (name, mutable) = (binding.ident.clone(), binding.mutability.is_some());
                declared.push(Parameter {
                    given: name.clone(),
                    name,
                    mutable,
                    pattern: None,
                    ty: None,
                    attrs: Vec::new(),
                });
            }),
            None => declared.push(parameter.clone()),
        }
    }
    declared.iter().for_each(|parameter| _ = resolver.declare(&parameter.name, parameter.mutable));
    resolver.visit_expr_mut(&mut future);
    for (var, parameter) in body.vars.iter_mut().zip(&declared) {
        var.reference = parameter.ty.as_ref().and_then(reference);
    }
    debug_assert!(matches!(Mark::of(&future), Some(Mark::Closure(_))));
    let flow =
        Flow::of(&mut [Arm { entry: Entry::Start, body: vec![Stmt::run(future)] }], &[], &mut body);
    let (captures, mut checks) = (flow.captures.last().map_or(&[][..], Vec::as_slice), Vec::new());
    for (index, capture) in captures.iter().enumerate().filter(|(_, capture)| capture.by_field) {
        let (name, whole) = (hidden(&format!("captured{index}")), hidden("whole"));
        let paths = capture
            .uses
            .iter()
            .map(|&site| &flow.sites[site])
            .filter(|site| !site.path.is_empty() || site.how == How::MatchAll);
        let parts = paths.map(|site| crate::emit::along(quote!(#whole.value), &site.path));
        checks.push(quote!(::explicit_fsm::expansion::takes_all!(#name, |#whole| { #(let _ = &raw const #parts;)* });));
    }
    (captures.iter().map(|capture| declared[capture.var].clone()).collect(), checks)
}
