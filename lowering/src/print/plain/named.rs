//! Writes the plain form for `#[explicit_fsm(name = ..)]`.

use super::declaration::Declaration;
use super::heading::{Heading, contains, lifetimes, merged};
use super::inspection::Inspection;
use super::knowledge::Knowledge;
use super::machine::{Machine, State};
use super::names::is_invented;
use super::poll::{self, Form, Storage};
use super::statements::Purpose;
use super::steps::{Step, each, variable};
use super::written::Written;
use crate::ir::body::Kind;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark};
use crate::ir::{Arm, Entry, places};
use crate::passes::{Analysis, signature};
use crate::syntax::names::Names;
use crate::syntax::options::{Arguments, Named};
use crate::syntax::tokens::{each_name, unraw};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{AttrStyle, Expr, GenericParam, Generics, ItemFn, Lifetime, Type, parse_quote};

const CHOICES: &str = "an enum whose fields move cannot borrow one of them: remove `name` to get the slot form, or have `cargo fsm eject` write a machine that keeps the value in place";

fn refusal(span: Span, message: impl std::fmt::Display) -> syn::Error {
    syn::Error::new(span, format!("#[explicit_fsm(name = ..)] {message}"))
}

/// Refuses what no enum can stand for.
pub fn check(function: &ItemFn) -> syn::Result<()> {
    let mut refused = function.sig.receiver().map(|receiver| receiver.span()).map(|span| {
        refusal(span, "goes on a free function, as it writes an enum beside it: for a method, use `cargo fsm eject`")
    });
    each_name(quote!(#function), &mut |word, span| {
        if word == "unsafe" && refused.is_none() {
            refused = Some(refusal(
                span,
                "lets any code build and change each state, so `unsafe` here could rely on nothing: move it to a function with a safe interface, or remove `name`",
            ));
        }
    });
    let output = signature::output(&function.sig);
    if output.is_some_and(|output| contains(&output, |ty| matches!(ty, Type::ImplTrait(_)))) {
        refused.get_or_insert(refusal(
            function.sig.output.span(),
            "must name the output of the future: write its type instead of `impl Trait`",
        ));
    }
    refused.map_or(Ok(()), Err)
}

/// The function that returns the enum, the enum, and what it implements.
pub fn items(
    function: &ItemFn,
    analysis: &Analysis,
    arms: Vec<Arm>,
    arguments: &Arguments,
) -> syn::Result<TokenStream> {
    let named = arguments.named.as_ref().expect("the caller found a name");
    let mut heading = Heading::of(&function.sig, Names::avoiding(function.to_token_stream()), true);
    if let Type::Never(_) = heading.output {
        heading.output = parse_quote!(::explicit_fsm::expansion::Never);
    }
    let mut known = Knowledge::new(analysis, None);
    let parameters = heading.parameter_types();
    analysis
        .parameters
        .iter()
        .zip(&parameters)
        .for_each(|(&var, ty)| known.types[var] = Some(ty.clone()));
    Written { known: &mut known, output: &heading.output, boxed: named.boxed.is_some() }.function();
    let storage = |point: &crate::ir::body::Point| Storage {
        is_boxed: known.types[point.future].is_none(),
        converts: true,
    };
    let futures = analysis.body.points.map(storage);
    let mut machine = Machine::of(known, arms)?;
    refuse_borrows(&mut machine, named)?;
    require_types(&machine, named)?;
    let mut form = Form::new(
        &mut machine,
        Purpose::Attribute,
        named.name.clone(),
        futures,
        heading.output.clone(),
    );

    let generics = merged(&Generics::default(), &heading.signature.generics);
    let first = generics.lifetimes().next().map(|own| own.lifetime.clone());
    let lifetime = heading
        .shared
        .clone()
        .or(first)
        .unwrap_or_else(|| Lifetime::new("'static", Span::call_site()));
    let (derives, name) = (&named.derives, &named.name);
    let summary = format!(" The state machine that [`{}`] returns.", unraw(&function.sig.ident));
    let declaration = Declaration {
        machine: &machine,
        generics: &generics,
        visibility: &function.vis,
        attrs: quote! {
            #[doc = #summary]
            #[must_use = "futures do nothing unless you `.await` or poll them"]
            #[derive(#(#derives),*)]
            #[allow(dead_code, missing_docs, missing_debug_implementations, private_interfaces, clippy::all, clippy::pedantic)]
        },
        parameters,
        held_for: lifetime.clone(),
        boxed_for: lifetime,
        is_send: named.boxed == Some(true),
    };
    form.has_marker = declaration.marker(&form).is_some();
    let waiting = machine.states.iter().filter(|state| !matches!(state.entry, Entry::Join(_)));
    let row = |state: &State| {
        let line = state
            .point()
            .map_or(function.sig.ident.span(), |point| analysis.body.points[point].keyword);
        (state.name.clone(), line, declaration.fields(&form, state))
    };
    let inspection = Inspection {
        name,
        generics: &generics,
        function: &function.sig.ident,
        output: &heading.output,
        states: waiting.map(row).collect(),
        native: native(&heading, &machine),
        max_size: arguments.max_size.as_ref(),
    };
    let (this, fsm, items) =
        (Ident::new("self", Span::call_site()), &analysis.body.fsm, &analysis.items);
    let (body, standard) = (
        poll::body(&machine, &form, Inspection::arrival(&this))?,
        analysis.body.standard_names.iter(),
    );
    // A value of such a type is taken to have no destructor.
    let words = Names::avoiding(function.to_token_stream());
    let primitives = places::scalars().filter(|name| words.has(name));
    let primitives = primitives.map(|name| Ident::new(name, function.sig.ident.span()));
    let future = inspection.future(&this, &form.context, quote! {
        #[allow(warnings, unused, unreachable_code, semicolon_in_expressions_from_macros, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        {
            use ::explicit_fsm::expansion::{self as #fsm, InOrder as _, Otherwise as _};
            #(#fsm::standard!(#standard);)*
            #(let _: [::core::primitive::#primitives; 0] = [] as [#primitives; 0];)*
            #body
        }
    });
    let (implementation, budget) = (inspection.implementation(), inspection.budget());
    let given =
        Vec::from_iter(analysis.source.parameters.iter().map(|parameter| parameter.given.clone()));
    let (enumeration, start) = (declaration.items(&form), declaration.start(&form, &given));
    let (mut signature, (_, arguments, _)) =
        (signature::named(&heading.signature), generics.split_for_impl());
    signature.output = parse_quote!(-> #name #arguments);
    let (attrs, visibility) = (
        function.attrs.iter().filter(|attr| matches!(attr.style, AttrStyle::Outer)),
        &function.vis,
    );
    let lints = function.attrs.iter().filter(|attr| {
        ["allow", "warn", "deny", "expect"].iter().any(|level| attr.path().is_ident(level))
    });
    let lints = lints.map(|attr| match &attr.meta {
        syn::Meta::List(list) if list.path.is_ident("expect") => list.tokens.clone(),
        syn::Meta::List(list) if list.path.is_ident("allow") => list.tokens.clone(),
        _ => TokenStream::new(),
    });
    let lints = lints.filter(|lints| !lints.is_empty());
    Ok(quote! {
        #(#attrs)*
        #[allow(unfulfilled_lint_expectations, clippy::double_must_use)]
        #visibility #signature { #budget #start }

        #enumeration

        #(#[allow(#lints)])*
        const _: () = { #(#items)* #future #implementation };
    })
}

/// rustc's own future for the fields of `Start`. It also reports the user's mistakes.
fn native(heading: &Heading, machine: &Machine) -> TokenStream {
    let (source, name) =
        (&machine.known.analysis.source, crate::syntax::names::hidden("__explicit_original"));
    let (mut signature, output, block) =
        (heading.signature.clone(), &heading.output, &source.block);
    (signature.ident, signature.output) = (name.clone(), parse_quote!(-> #output));
    let arguments = signature.generics.params.iter().filter_map(|parameter| match parameter {
        GenericParam::Lifetime(_) => None,
        GenericParam::Type(syn::TypeParam { ident, .. })
        | GenericParam::Const(syn::ConstParam { ident, .. }) => Some(ident),
    });
    let fields = machine.known.analysis.parameters.iter().map(|&var| &machine.names[var]);
    quote!({ async #signature #block #name::<#(#arguments),*>(#(#fields),*) })
}

fn line_of(analysis: &Analysis, state: &State) -> String {
    match state.point() {
        Some(point) => {
            format!("across the await on line {}", analysis.body.points[point].keyword.start().line)
        }
        None => format!("in the state `{}`, where paths from an await meet", state.name),
    }
}

/// Refuses a borrow that is written in the source and evidently lasts. rustc refuses the others.
fn refuse_borrows(machine: &mut Machine, named: &Named) -> syn::Result<()> {
    let (known, analysis) = (&machine.known, machine.known.analysis);
    if let Some(&var) = machine.in_place.first() {
        return Err(refusal(
            analysis.body.vars[var].origin,
            format_args!("cannot keep this value pinned across an await, as {CHOICES}"),
        ));
    }
    let may_keep = |var: VarId| {
        known.types[var]
            .as_ref()
            .is_none_or(|ty| lifetimes(ty).iter().any(|lifetime| lifetime.ident == "_"))
    };
    let held = Vec::from_iter(machine.states.iter().flat_map(|state| state.held.clone()));
    let mut found = None;
    let mut search = |expr: &mut Expr| {
        marks::descend(expr, &mut |part| {
            if let Expr::Reference(borrow) = part
                && !places::steps(&mut borrow.expr).0.contains(&places::Step::Deref)
                && let Some(var) = variable(places::root(&mut borrow.expr), analysis)
                && analysis.body.vars[var].reference.is_none()
                && !matches!(known.types[var], Some(Type::Reference(_)))
                && known.is_tracked(var)
            {
                found.get_or_insert((borrow.and_token.span, var));
            }
            // What a nested call makes of a borrow is not known.
            matches!(part, Expr::Cast(_) | Expr::Paren(_))
                || matches!(Mark::of(part), Some(Mark::Typed(_)))
        });
    };
    for state in &mut machine.states {
        each(&mut state.steps, &mut |step| match step {
            Step::Goto(Entry::Point(point), Some(future))
                if may_keep(analysis.body.points[*point].future) =>
            {
                let mut call = &mut **future;
                while let Expr::Paren(syn::ExprParen { expr, .. })
                | Expr::Cast(syn::ExprCast { expr, .. }) = call
                {
                    call = expr;
                }
                search(call);
                places::operands(call, &analysis.body)
                    .into_iter()
                    .for_each(|(operand, _)| search(operand));
            }
            Step::Let { pat, value, .. } => crate::ir::patterns::only_name(pat)
                .into_iter()
                .filter(|var| held.contains(var))
                .for_each(|_| search(value)),
            _ => {}
        });
    }
    let Some((span, var)) = found else { return Ok(()) };
    let hint =
        if named.boxed.is_some() { ". If the future keeps no borrow, write its type" } else { "" };
    let name = unraw(&analysis.body.vars[var].ident);
    Err(refusal(
        span,
        format_args!("cannot keep this borrow of `{name}` across an await, as {CHOICES}{hint}"),
    ))
}

fn require_types(machine: &Machine, named: &Named) -> syn::Result<()> {
    let (known, analysis) = (&machine.known, machine.known.analysis);
    let (mut errors, mut reported) = (Vec::new(), Vec::new());
    let mut require = |var: VarId, place: String| {
        if known.types[var].is_some() || reported.contains(&var) {
            return;
        }
        reported.push(var);
        let declared = &analysis.body.vars[var];
        let name = &declared.ident;
        let message = match declared.kind {
            Kind::Future => format!(
                "needs the type of this future, which it holds {place}: write `(future as Type).await`, or add the argument `boxed`"
            ),
            _ if analysis.body.points.iter().any(|point| point.output == var) => {
                format!(
                    "needs the type of this output, which it holds or boxes {place}: write `let value: Type = future.await;`"
                )
            }
            Kind::Temporary if name == "iter" => format!(
                "needs the type of what this loop goes through, as it holds its iterator {place}: write `for .. in (values as Type)`"
            ),
            _ if is_invented(analysis, var) => format!(
                "needs the type of this value, which it holds {place}: bind it first, with `let value: Type = ..;`"
            ),
            _ => format!(
                "needs the type of `{name}`, which it holds {place}: write `let {name}: Type = ..;`"
            ),
        };
        errors.push(refusal(declared.origin, message));
    };
    for state in &machine.states {
        if let Some(point) = state.point().map(|point| &analysis.body.points[point]) {
            let is_boxed = named.boxed.is_some() && known.types[point.future].is_none();
            require(if is_boxed { point.output } else { point.future }, line_of(analysis, state));
            if known.types[point.future].is_none() && named.boxed.is_none() {
                break;
            }
        }
        state.held.iter().for_each(|&var| require(var, line_of(analysis, state)));
    }
    let mut annotated = Vec::from_iter(machine.annotated.iter().copied());
    annotated.sort_unstable();
    if errors.is_empty() {
        let mut require = |var: VarId| {
            let message = "needs the type of this value, which is assigned after an await: declare it with `let value: Type`";
            errors.extend(
                known.types[var]
                    .is_none()
                    .then(|| refusal(analysis.body.vars[var].origin, message)),
            );
        };
        annotated.into_iter().for_each(&mut require);
    }
    errors.into_iter().reduce(|mut all, error| (all.combine(error), all).1).map_or(Ok(()), Err)
}
