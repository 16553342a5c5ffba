//! Writes the plain form for `cargo fsm eject`, and the probes by which that asks rustc first.

use super::contents::Contents;
use super::declaration::Declaration;
use super::heading::{Heading, contains, merged};
use super::knowledge::{Facts, Knowledge};
use super::machine::Machine;
use super::names::Rivals;
use super::poll::{self, Form, Storage};
use super::probe::awaited;
use super::scopes::Scopes;
use super::statements::{Printer, Probe, Purpose};
use crate::ir::ids::VarId;
use crate::ir::marks;
use crate::ir::{Arm, Entry};
use crate::passes::Analysis;
use crate::syntax::names::{Names, hidden};
use crate::syntax::tokens::unraw;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use std::collections::HashMap;
use syn::{FnArg, Generics, ItemFn, Lifetime, ReturnType, Type, parse_quote};

/// What replaces a function.
pub struct Ejected {
    pub function: TokenStream,
    /// These go at the level of the module, after the function or its `impl`.
    pub items: TokenStream,
    pub needs_in_place: bool,
    pub needs_pin_project: bool,
}

/// A function and what it lies in.
pub struct Setting<'a> {
    pub function: &'a ItemFn,
    pub owner: Generics,
    /// Writes out each `Self` in a type.
    pub replace_self: &'a dyn Fn(&mut Type),
    /// Whether a trait fixes the signature.
    pub is_in_trait: bool,
    pub name: &'a Ident,
}

impl Setting<'_> {
    fn heading(&self) -> Heading {
        let Self { function, owner, is_in_trait, .. } = self;
        Heading::of(&function.sig, Names::avoiding(quote!(#function #owner)), !is_in_trait)
    }
}

/// A block to put in the place of the function's body.
pub fn probe(
    analysis: &Analysis,
    mut arms: Vec<Arm>,
    facts: &Facts,
    probe: Probe,
    number: usize,
) -> syn::Result<TokenStream> {
    let known = Knowledge::new(analysis, Some(facts));
    let (contents, mut asked) = (Contents::of(&known, &mut arms), Vec::new());
    for point in analysis.body.points.ids() {
        let arm = analysis
            .entries
            .iter()
            .position(|entry| *entry == Entry::Point(point))
            .expect("each point has an arm");
        let scope = analysis.flow.entries[arm]
            .1
            .iter()
            .filter(|&&var| probe == Probe::Borrows && known.is_tracked(var));
        let scope = scope.map(|&var| (var, contents.is_held(&known, arm, var)));
        asked.push(Vec::from_iter(
            scope.filter(|&(var, is_held)| is_held || !known.is_droppable(var)),
        ));
    }
    let named = |(point, asked): (_, &Vec<(VarId, bool)>)| {
        (Entry::Point(point), asked.iter().map(|(var, _)| *var).collect())
    };
    let held: HashMap<_, _> = analysis.body.points.ids().zip(&asked).map(named).collect();
    let (mut steps, mut rivals) =
        (Scopes::new(&known, None).list(analysis.statements.clone()), Rivals::new(analysis, &held));
    rivals.arm(analysis.parameters.clone(), &mut steps);
    let names = rivals.names();
    let mut printer = Printer::new(&known, &names, Purpose::Probe(probe));
    (printer.number, printer.asked) = (number, asked);
    let (fsm, mut first) = (&analysis.body.fsm, Vec::new());
    for (&var, parameter) in analysis.parameters.iter().zip(&analysis.source.parameters) {
        let (name, given, ty) = (&names[var], &parameter.given, &parameter.ty);
        first.push(match parameter.pattern {
            Some(_) => parse_quote!(let mut #name: #ty = #fsm::type_only();),
            None => parse_quote!(let mut #name = #given;),
        });
        first.extend(printer.registration(var));
    }
    let stmts = printer.list(&mut steps, false);
    let output = analysis.source.output.clone().unwrap_or(parse_quote!(()));
    let (markers, items) = (printer.probe_items(), &analysis.items);
    let whole = quote!({ #(#items)* #markers let _ = move || -> #output { #(#first)* #(#stmts)* loop {} }; loop {} });
    printer.refusal.map_or(Ok(whole), Err)
}

/// For how long the machine borrows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Borrowing {
    /// As long as the references among the parameters do, which may need the others to last as long.
    AsGiven { is_bounded: bool },
    /// The same, but what it holds lasts as long as the output borrows.
    AsOutput,
    /// For a lifetime of its own, which all parameters outlive.
    Own,
    /// The values that it makes borrow nothing.
    Static,
}

/// What the boxes promise.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sending {
    Send,
    IfParametersAre,
    Not,
}

/// The machines to try, best first. rustc has the last word on lifetimes and `Send`.
pub fn candidates(
    setting: &Setting,
    analysis: &Analysis,
    arms: Vec<Arm>,
    facts: &Facts,
) -> syn::Result<Vec<Ejected>> {
    let mut known = Knowledge::new(analysis, Some(facts));
    let heading = setting.heading();
    for (var, declared) in analysis.body.vars.rows() {
        let written =
            declared.ty.clone().filter(|ty| !contains(ty, |part| matches!(part, Type::Infer(_))));
        let ty = written.or_else(|| facts.types.get(&var.0).cloned()?.ok());
        known.types[var] = ty.and_then(|ty| heading.without_impl(ty));
        known.types[var].iter_mut().for_each(setting.replace_self);
    }
    let text = |number| match facts.types.get(&number) {
        Some(Ok(ty)) => ty.to_token_stream().to_string(),
        Some(Err(text)) => text.clone(),
        None => "unknown, as the code is never reached".to_owned(),
    };
    let futures = (analysis.body.points.rows())
        .map(|(id, point)| Storage {
            is_boxed: known.types[point.future].is_none(),
            converts: text(awaited(analysis, id)) != text(point.future.0),
        })
        .collect();
    let mut machine = Machine::of(known, arms)?;
    let mut form =
        Form::new(&mut machine, Purpose::Eject, setting.name.clone(), futures, parse_quote!(()));
    let boxed = analysis
        .body
        .points
        .rows()
        .filter(|(id, _)| form.futures[*id].is_boxed)
        .map(|(_, point)| point.output);
    let stored =
        machine.states.iter().flat_map(|state| &state.held).chain(&machine.in_place).copied();
    let lacks_type =
        |var: &VarId| machine.known.types[*var].is_none() && !analysis.parameters.contains(var);
    if let Some(var) = stored.chain(boxed).find(lacks_type) {
        let message = format!(
            "the machine must keep this value, and its type has no name here: it is `{}`",
            text(var.0)
        );
        return Err(syn::Error::new(analysis.body.vars[var].origin, message));
    }
    let (has_boxes, mut all) =
        (form.futures.iter().any(|future| future.is_boxed), Vec::<Ejected>::new());
    for sending in [Sending::Send, Sending::IfParametersAre, Sending::Not]
        .into_iter()
        .take(if has_boxes { 3 } else { 1 })
    {
        use Borrowing::*;
        for borrowing in
            [AsGiven { is_bounded: false }, AsGiven { is_bounded: true }, AsOutput, Static, Own]
        {
            let Some(ejected) = candidate(setting, &machine, &mut form, borrowing, sending)? else {
                continue;
            };
            if all.iter().all(|known| known.items.to_string() != ejected.items.to_string()) {
                all.push(ejected);
            }
        }
    }
    Ok(all)
}

fn candidate(
    setting: &Setting,
    machine: &Machine,
    form: &mut Form,
    borrowing: Borrowing,
    sending: Sending,
) -> syn::Result<Option<Ejected>> {
    let (function, owner, analysis) = (setting.function, &setting.owner, machine.known.analysis);
    let mut heading = setting.heading();
    let forever = Lifetime::new("'static", Span::call_site());
    let all = merged(owner, &heading.signature.generics);
    let first = heading
        .signature
        .generics
        .lifetimes()
        .chain(all.lifetimes())
        .next()
        .map(|own| own.lifetime.clone());
    let boxed_for = match borrowing {
        Borrowing::Own if setting.is_in_trait => return Ok(None),
        Borrowing::Own => heading.new_lifetime(),
        _ => heading.shared.clone().or(first).unwrap_or(forever.clone()),
    };
    let held_for = match (borrowing, heading.lent.clone()) {
        (Borrowing::AsOutput, Some(lent)) => lent,
        (Borrowing::Static, _) => forever.clone(),
        _ => boxed_for.clone(),
    };
    let all = merged(owner, &heading.signature.generics);
    if borrowing != (Borrowing::AsGiven { is_bounded: false }) && boxed_for != forever {
        heading.outlive(&all, &boxed_for);
    }
    let types = Vec::from_iter(all.type_params().map(|own| &own.ident));
    let listed = Vec::from_iter(types.iter().map(|name| format!("`{name}`"))).join(" and ");
    let assumption = match sending {
        Sending::IfParametersAre if types.is_empty() || setting.is_in_trait => return Ok(None),
        Sending::IfParametersAre => {
            let clause = heading.signature.generics.make_where_clause();
            clause.predicates.extend(
                types
                    .iter()
                    .map(|name| -> syn::WherePredicate { parse_quote!(#name: Send + Sync) }),
            );
            Some(format!(" Its boxes are `Send`, which assumes that of {listed}, and `Sync` too."))
        }
        Sending::Not if !types.is_empty() => {
            Some(format!(" Its boxes assume nothing of {listed}, so it is never `Send`."))
        }
        _ => None,
    };
    let (mut generics, mut output, mut parameters) = (
        merged(owner, &heading.signature.generics),
        heading.output.clone(),
        heading.parameter_types(),
    );
    parameters.iter_mut().chain([&mut output]).for_each(setting.replace_self);
    each_type(&mut generics, setting.replace_self);
    let summary = format!(" The future that `{}` returns.", unraw(&function.sig.ident));
    let is_private = setting.is_in_trait || matches!(function.vis, syn::Visibility::Inherited);
    let (assumption, open) = (
        assumption.into_iter(),
        (!is_private && form.inner.is_none())
            .then(|| quote!(#[allow(missing_docs, private_interfaces)])),
    );
    let declaration = Declaration {
        machine,
        generics: &generics,
        visibility: &function.vis,
        attrs: quote!(#[doc = #summary] #(#[doc = #assumption])* #[must_use] #open),
        parameters,
        held_for,
        boxed_for,
        is_send: sending != Sending::Not,
    };
    form.output = output.clone();
    form.has_marker = declaration.marker(form).is_some();

    let mut signature =
        if setting.is_in_trait { function.sig.clone() } else { heading.signature.clone() };
    let mut given = Vec::new();
    for (input, &var) in signature.inputs.iter_mut().zip(&analysis.parameters) {
        given.push(match input {
            FnArg::Receiver(receiver) => (receiver.mutability = None, hidden("self")).1,
            FnArg::Typed(typed) => {
                (
                    *typed.pat = marks::binding(machine.names[var].clone()),
                    machine.names[var].clone(),
                )
                    .1
            }
        });
    }
    let (name, (implemented, arguments, clause)) = (setting.name, generics.split_for_impl());
    let written = if let ReturnType::Type(_, ty) = &function.sig.output {
        ty.to_token_stream()
    } else {
        quote!(())
    };
    signature.asyncness = None;
    signature.output = match setting.is_in_trait {
        true => parse_quote!(-> impl std::future::Future<Output = #written>),
        false => parse_quote!(-> #name #arguments),
    };
    let (attrs, visibility, start) =
        (&function.attrs, &function.vis, declaration.start(form, &given));
    let (items, enumeration) = (&analysis.items, declaration.items(form));
    let (body, context) = (poll::body(machine, form, TokenStream::new())?, &form.context);
    let context = if analysis.body.points.is_empty() { hidden("_") } else { context.clone() };
    let mutable = form.inner.is_none().then(|| quote!(mut));
    let lints = attrs.iter().filter(|attr| attr.path().is_ident("allow"));
    let conditions = Vec::from_iter(attrs.iter().filter(|attr| attr.path().is_ident("cfg")));
    let all: syn::File = parse_quote! {
        #enumeration

        impl #implemented std::future::Future for #name #arguments #clause {
            type Output = #output;

            #(#lints)*
            fn poll(#mutable self: std::pin::Pin<&mut Self>, #context: &mut std::task::Context<'_>) -> std::task::Poll<Self::Output> {
                #(#items)*
                #body
            }
        }
    };
    let items = all.items.iter().map(|item| quote!(#(#conditions)* #item));
    Ok(Some(Ejected {
        function: quote!(#(#attrs)* #visibility #signature { #start }),
        items: items.collect(),
        needs_in_place: !machine.in_place.is_empty(),
        needs_pin_project: form.projections.is_some(),
    }))
}

fn each_type(generics: &mut Generics, change: &dyn Fn(&mut Type)) {
    struct Types<'a>(&'a dyn Fn(&mut Type));

    impl syn::visit_mut::VisitMut for Types<'_> {
        fn visit_type_mut(&mut self, ty: &mut Type) {
            self.0(ty);
        }
    }

    syn::visit_mut::VisitMut::visit_generics_mut(&mut Types(change), generics);
}

/// The type by which a variant owns a value that stays in place.
pub fn in_place() -> TokenStream {
    quote! {
        /// Owns a value that lies elsewhere in a pinned machine.
        /// It moves from state to state; the value does not.
        struct InPlace<T>(*mut T);

        #[allow(dead_code)]
        impl<T> InPlace<T> {
            /// # Safety
            /// `room` must stay where it is, and get no other value, while this one is in use.
            unsafe fn new(room: *mut std::mem::MaybeUninit<T>, value: T) -> Self {
                __comment!("SAFETY: The caller vouches for `room`.");
                Self(unsafe { (*room).write(value) })
            }

            fn take(this: Self) -> T {
                __comment!("SAFETY: The value is there, and is not dropped again.");
                unsafe { std::mem::ManuallyDrop::new(this).0.read() }
            }
        }

        impl<T> std::ops::Deref for InPlace<T> {
            type Target = T;

            fn deref(&self) -> &T {
                __comment!("SAFETY: The value is there as long as its owner is.");
                unsafe { &*self.0 }
            }
        }

        impl<T> std::ops::DerefMut for InPlace<T> {
            fn deref_mut(&mut self) -> &mut T {
                __comment!("SAFETY: The value is there as long as its owner is.");
                unsafe { &mut *self.0 }
            }
        }

        impl<T> Drop for InPlace<T> {
            fn drop(&mut self) {
                __comment!("SAFETY: The value is there, and has no other owner.");
                unsafe { self.0.drop_in_place() }
            }
        }

        /// SAFETY: It owns a `T`, as a `Box` does.
        unsafe impl<T: Send> Send for InPlace<T> {}

        /// SAFETY: It owns a `T`, as a `Box` does.
        unsafe impl<T: Sync> Sync for InPlace<T> {}
    }
}
