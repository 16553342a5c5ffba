//! Lowers the async block that another attribute has made of the user's body.
//!
//! `#[tracing::instrument]` and `#[async_trait]` both move the body into `async move { .. }`. That
//! block becomes a machine, with its captures for parameters.
//!
//! ```text
//! async move { body }   =>   (|a, b| { machine of body })(a, b)
//! ```

use crate::ir::body::Body;
use crate::ir::marks::{self, Mark};
use crate::ir::{Arm, Entry, Stmt};
use crate::passes::flow::{Flow, How};
use crate::passes::hoist;
use crate::passes::resolve::Resolver;
use crate::passes::signature::Parameter;
use crate::passes::{OnRefusal, Source, analyse};
use crate::syntax::names::{Names, hidden};
use crate::syntax::options::{Arguments, Edition, Options};
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;
use syn::{Block, Expr, GenericArgument, Pat, PathArguments, Signature, Type, TypeParamBound};

type Finder = fn(&mut Block) -> Option<&mut Expr>;

fn if_async_move(expr: &mut Expr) -> Option<&mut Expr> {
    matches!(expr, Expr::Async(block) if block.capture.is_some()).then_some(expr)
}

/// The block that `#[instrument]` made of a body.
fn instrumented(block: &mut Block) -> Option<&mut Expr> {
    block.stmts.iter_mut().find_map(|stmt| match stmt {
        syn::Stmt::Local(syn::Local { pat: Pat::Ident(name), init: Some(init), .. })
            if name.ident == "__tracing_instrument_future" =>
        {
            if_async_move(&mut init.expr)
        }
        syn::Stmt::Expr(Expr::Block(inner), None) => instrumented(&mut inner.block),
        _ => None,
    })
}

/// The body inside that block: with `err` or `ret`, its first statement awaits a further one. Without
/// them, the body may be that of a second `#[instrument]`.
fn inside_instrumented(block: &mut Block) -> Option<&mut Expr> {
    fn awaited(block: &mut Block) -> Option<&mut Expr> {
        let first = match block.stmts.first_mut()? {
            syn::Stmt::Local(local) => &mut local.init.as_mut()?.expr,
            syn::Stmt::Expr(Expr::Match(choice), None) => &mut choice.expr,
            _ => return None,
        };
        if let Expr::Await(first) = &mut **first { if_async_move(&mut first.base) } else { None }
    }
    if awaited(block).is_some() { awaited(block) } else { instrumented(block) }
}

/// The parameters, and then the variables that other attributes have declared before the async block.
fn in_scope(source: &Source) -> Vec<Parameter> {
    fn declare(block: &Block, all: &mut Vec<Parameter>) {
        for stmt in &block.stmts {
            match stmt {
                syn::Stmt::Local(local) => match local.init.as_ref().map(|init| &*init.expr) {
                    Some(Expr::Async(_) | Expr::Await(_)) => return,
                    _ => all.extend(bound_by(local.pat.clone())),
                },
                syn::Stmt::Expr(Expr::Block(inner), None)
                    if instrumented(&mut inner.block.clone()).is_some() =>
                {
                    return declare(&inner.block, all);
                }
                _ => {}
            }
        }
    }
    let plain = |parameter: &Parameter| {
        parameter.pattern.clone().map_or_else(|| vec![parameter.clone()], bound_by)
    };
    let mut all = source.parameters.iter().flat_map(plain).collect();
    declare(&source.block, &mut all);
    all
}

fn bound_by(mut pat: Pat) -> Vec<Parameter> {
    let mut all = Vec::new();
    crate::ir::patterns::each_ident(&mut pat, &mut |binding| {
        let (name, mutable) = (binding.ident.clone(), binding.mutability.is_some());
        all.push(Parameter {
            given: name.clone(),
            name,
            mutable,
            pattern: None,
            ty: None,
            attrs: Vec::new(),
        });
    });
    all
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
        && let Some(future) = call.args.first_mut().and_then(if_async_move)
    {
        lower_block(future, instrumented, source, options, arguments)?;
        source.block = block;
        return Ok(());
    }
    Err(syn::Error::new(
        source.name.span(),
        "#[explicit_fsm] does not know what another attribute made of this method: move the body to an `async fn` of its own, and put #[explicit_fsm] on that",
    ))
}

/// Lowers the block that `#[instrument]` made, if there is one.
pub fn lower_instrumented(source: &mut Source, options: &Options) -> syn::Result<()> {
    lower_inner(source, instrumented, options)
}

/// Lowers the block that `find` finds. The copy that rustc checks keeps it as it is.
fn lower_inner(source: &mut Source, find: Finder, options: &Options) -> syn::Result<()> {
    if find(&mut source.block).is_none() {
        return Ok(());
    }
    // The items go to the outer function first, or each of the two machines would declare them.
    let items = hoist::hoist(&mut source.block, &source.parameters, options)?.items;
    let mut lowered = source.block.clone();
    source.block.stmts.splice(..0, items.into_iter().map(syn::Stmt::Item));
    if let Some(future) = find(&mut lowered) {
        lower_block(future, inside_instrumented, source, options, &Arguments::default())?;
    }
    source.lowered = Some(lowered);
    Ok(())
}

fn lower_block(
    future: &mut Expr,
    find_inner: Finder,
    outer: &Source,
    options: &Options,
    arguments: &Arguments,
) -> syn::Result<()> {
    let Expr::Async(made) = future else { return Ok(()) };
    let (block, edition) = (made.block.clone(), options.edition_at(made.async_token.span));
    let (parameters, mut checks) = captures(future.clone(), &in_scope(outer), options);
    // `#[instrument]` writes a block of edition 2018, which takes each variable whole.
    checks.retain(|_| edition > Edition::E2018);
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

    lower_inner(&mut source, find_inner, options)?;

    let given: Vec<Expr> =
        source.parameters.iter().map(|parameter| marks::path(parameter.name.clone())).collect();
    let names: Vec<_> = (0..given.len()).map(|index| hidden(&format!("captured{index}"))).collect();
    source
        .parameters
        .iter_mut()
        .zip(&names)
        .for_each(|(parameter, name)| parameter.given = name.clone());
    let (analysis, arms) = analyse(source, options, OnRefusal::Stop)?;
    let machine = Expr::Verbatim(crate::print::slots::body(&analysis, arms, arguments));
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
    declared: &[Parameter],
    options: &Options,
) -> (Vec<Parameter>, Vec<proc_macro2::TokenStream>) {
    let mut body = Body::new(options, Names::avoiding(future.to_token_stream()));
    let mut resolver = Resolver::new(&mut body, Default::default());
    declared.iter().for_each(|parameter| _ = resolver.declare(&parameter.name, parameter.mutable));
    resolver.visit_expr_mut(&mut future);
    for (var, parameter) in body.vars.iter_mut().zip(declared) {
        parameter.describe(var);
    }
    debug_assert!(matches!(Mark::of(&future), Some(Mark::Closure(_))));
    // The flow has the right side of an assignment first, and rustc's captures the left.
    let mut named = Vec::new();
    marks::descend(&mut future, &mut |part| {
        if let Some(Mark::Var(var)) = Mark::of(part) {
            named.push(var);
        }
        true
    });
    let flow =
        Flow::of(&mut [Arm { entry: Entry::Start, body: vec![Stmt::run(future)] }], &[], &mut body);
    let (mut captures, mut checks) =
        (Vec::from_iter(flow.captures.last().into_iter().flatten()), Vec::new());
    captures.sort_by_key(|capture| named.iter().position(|&var| var == capture.var));
    for (index, capture) in captures.iter().enumerate().filter(|(_, capture)| capture.by_field) {
        let (name, whole) = (hidden(&format!("captured{index}")), hidden("whole"));
        let paths = capture
            .uses
            .iter()
            .map(|&site| &flow.sites[site])
            .filter(|site| !site.path.is_empty() || site.how == How::MatchAll);
        let parts = paths.map(|site| crate::print::alike::along(quote!(#whole), &site.path));
        checks.push(quote!(::explicit_fsm::expansion::takes_all!(#name, |#whole| { #(let _ = &raw const #parts;)* });));
    }
    (captures.iter().map(|capture| declared[capture.var.0].clone()).collect(), checks)
}
