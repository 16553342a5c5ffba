//! Writes the body of `poll`: a loop in which each arm takes its values out of the state, runs the
//! user's statements, and stores the next state.

use super::expressions::{applied, shorten};
use super::heading::lifetimes;
use super::machine::{Machine, State};
use super::statements::{Printer, Purpose};
use super::steps::{Step, each};
use crate::ir::Entry;
use crate::ir::ids::{PointId, Table, VarId};
use crate::ir::marks;
use crate::passes::flow::{Fact, How};
use crate::print::alike::at;
use crate::syntax::names::Names;
use crate::syntax::tokens::unraw;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use std::collections::HashMap;
use syn::visit_mut::VisitMut;
use syn::{Expr, Lifetime, Stmt, Type, parse_quote, parse_quote_spanned};

/// How the future of an await point is stored.
#[derive(Clone, Copy)]
pub struct Storage {
    pub is_boxed: bool,
    /// Whether the awaited value may not be a future yet.
    pub converts: bool,
}

/// The choices that the enum and its `poll` share.
pub struct Form {
    pub purpose: Purpose,
    pub name: Ident,
    pub futures: Table<PointId, Storage>,
    /// The enum, if it lies in a struct that keeps it private.
    pub inner: Option<Ident>,
    /// That struct's fields for the values that stay in place.
    pub rooms: HashMap<VarId, Ident>,
    /// The two projections of the enum, if a future lies inline.
    pub projections: Option<[Ident; 2]>,
    /// Whether a variant is there only to use the generics.
    pub has_marker: bool,
    pub output: Type,
    pub future: Ident,
    pub context: Ident,
    machine: Ident,
    state: Ident,
    label: Lifetime,
}

impl Form {
    pub fn new(
        machine: &mut Machine,
        purpose: Purpose,
        name: Ident,
        futures: Table<PointId, Storage>,
        output: Type,
    ) -> Self {
        machine.name_values(|point| !futures[point].is_boxed);
        let mut words = machine.known.analysis.body.names.clone();
        machine.names.iter().for_each(|name| _ = words.take(&unraw(name)));
        let is_private = !machine.in_place.is_empty() || words.has("unsafe");
        let inner = is_private.then(|| format_ident!("{name}State"));
        let prefix = if purpose == Purpose::Attribute { "__" } else { "" };
        let projection = |kind: &str| {
            Ident::new(
                &format!("{prefix}{}{kind}", unraw(inner.as_ref().unwrap_or(&name))),
                Span::call_site(),
            )
        };
        let mut fields = Names::default();
        fields.take("state");
        let room = |&var: &VarId| {
            (
                var,
                crate::syntax::names::spelled(
                    &fields.numbered(&unraw(&machine.names[var])),
                    Span::call_site(),
                ),
            )
        };
        let is_called_future = |state: &State| {
            state.held.iter().chain(&state.output).any(|&var| machine.names[var] == "future")
        };
        Self {
            purpose,
            rooms: machine.in_place.iter().map(room).collect(),
            projections: futures
                .iter()
                .any(|future| !future.is_boxed)
                .then(|| ["Ref", "Owned"].map(projection)),
            future: match machine.states.iter().any(is_called_future)
                || purpose == Purpose::Eject && words.has("future")
            {
                true => words.fresh("awaited"),
                false => crate::syntax::names::hidden("future"),
            },
            context: words.fresh("cx"),
            machine: words.fresh("machine"),
            state: words.fresh("state"),
            label: Lifetime { apostrophe: Span::mixed_site(), ident: words.fresh("poll") },
            has_marker: false,
            name,
            futures,
            inner,
            output,
        }
    }

    /// A path in the standard library.
    pub fn standard(&self, path: &str) -> TokenStream {
        let root = if self.purpose == Purpose::Attribute { "::core" } else { "std" };
        format!("{root}::{path}").parse().expect("it is a path")
    }

    pub fn boxed(&self) -> TokenStream {
        if self.purpose == Purpose::Attribute {
            quote!(::explicit_fsm::expansion::Box)
        } else {
            quote!(Box)
        }
    }

    /// The type of a variable that has a value of type `ty`.
    pub fn wrapped(&self, machine: &Machine, var: VarId, mut ty: Type) -> Type {
        if machine.in_place.contains(&var) {
            ty = parse_quote!(InPlace<#ty>);
        }
        match (machine.optional.contains(&var), self.purpose) {
            (true, Purpose::Attribute) => parse_quote!(::core::option::Option<#ty>),
            (true, _) => parse_quote!(Option<#ty>),
            (false, _) => ty,
        }
    }

    fn variants(&self) -> TokenStream {
        self.inner.as_ref().map_or(quote!(Self), Ident::to_token_stream)
    }

    /// The pinned enum.
    fn pinned(&self) -> TokenStream {
        self.inner.as_ref().map_or(quote!(self), |_| self.state.to_token_stream())
    }

    /// The enum as a place, if it is not pinned.
    fn place(&self) -> Expr {
        let machine = &self.machine;
        self.inner.as_ref().map_or(parse_quote!(*self), |_| parse_quote!(#machine.state))
    }

    fn store(&self, state: Expr) -> Stmt {
        let pinned = self.pinned();
        marks::statement(match self.projections {
            Some(_) => marks::method(parse_quote!(#pinned), "set", [state]),
            None => marks::assign(self.place(), state),
        })
    }
}

/// The statements of `poll`. `arrival` is the first in its loop.
pub fn body(machine: &Machine, form: &Form, arrival: TokenStream) -> syn::Result<TokenStream> {
    let (analysis, is_attribute) = (machine.known.analysis, form.purpose == Purpose::Attribute);
    let mut printer = Printer::new(&machine.known, &machine.names, form.purpose);
    let imports_poll = !is_attribute && !analysis.body.names.has("Poll");
    (printer.machine, printer.form) = (Some(machine), Some(form));
    printer.poll = if imports_poll { quote!(Poll) } else { form.standard("task::Poll") };
    let is_called = |name| matches!(&form.output, Type::Path(ty) if ty.path.segments.last().is_some_and(|last| last.ident == name));
    (printer.returns_option, printer.returns_borrow) =
        (is_called("Option"), !lifetimes(&form.output).is_empty());
    let unknown = analysis.body.macros.iter().find(|call| call.foreign);
    if let (Some(call), true) = (unknown, is_called("Poll")) {
        let message = "a `return` in this macro would leave `poll` with the function's own `Poll`: call the macro in a function of its own";
        return Err(syn::Error::new_spanned(&call.original.path, message));
    }
    // In a labelled block, a `break` that a macro hides does not compile.
    let is_guarded = is_attribute && unknown.is_some();
    printer.labels.extend(is_guarded.then_some(None));
    let arms = Vec::from_iter(machine.states.iter().map(|state| printer.arm(state)));
    let Form { machine: this, state, label, .. } = form;
    let (variants, pinned, place) = (form.variants(), form.pinned(), form.place());
    let (mut first, comment) = (TokenStream::new(), format_ident!("{}", marks::COMMENT));
    first.extend(imports_poll.then(|| {
        quote!(
            use std::task::Poll;
        )
    }));
    if form.inner.is_some() {
        first.extend(quote! {
            #comment!("SAFETY: Nothing that is pinned or borrowed is moved out of the machine.");
            let #this = unsafe { self.get_unchecked_mut() };
        });
    }
    if form.inner.is_some() && form.projections.is_some() {
        first.extend(quote! {
            #comment!("SAFETY: The state is pinned as the machine is.");
            let mut #state = unsafe { std::pin::Pin::new_unchecked(&mut #this.state) };
        });
    }
    let (replace, fsm) = (form.standard("mem::replace"), &analysis.body.fsm);
    let (taken, variants) = match &form.projections {
        Some([borrowed, _]) => (quote!(#pinned.as_mut().project()), borrowed.to_token_stream()),
        None => (quote!(#replace(&mut #place, #variants::Done)), variants),
    };
    let panic = if is_attribute { quote!(::core::panic) } else { quote!(panic) };
    let panic = quote_spanned!(analysis.source.name.span()=> #panic!("polled after completion"));
    let marker = form.has_marker.then(|| quote!(#variants::__Generics { .. } => #panic,));
    let mut dispatch = quote!(match #taken { #(#arms)* #variants::Done => #panic, #marker });
    if is_guarded {
        dispatch = quote!('arm: { #dispatch });
    }
    let witnesses = printer.witnesses.iter().map(|&ty| super::expressions::witness(ty));
    let label = printer.uses_label.then(|| quote!(#label:));
    let whole =
        quote!(#first #(let #witnesses = #fsm::Ty::NEW;)* #label loop { #arrival #dispatch });
    printer.refusal.map_or(Ok(whole), Err)
}

impl Printer<'_> {
    fn parts(&self) -> (&Machine<'_>, &Form) {
        self.machine.zip(self.form).expect("only a machine has states")
    }

    pub fn room(&self, var: VarId) -> Expr {
        let Form { machine, rooms, .. } = self.parts().1;
        let room = &rooms[&var];
        parse_quote!(&raw mut #machine.#room)
    }

    /// A variant with its fields, in the order in which they drop.
    fn variant(
        &self,
        state: &State,
        future: Option<Expr>,
        mut value: impl FnMut(VarId) -> Expr,
    ) -> Expr {
        let (form, name) = (self.parts().1, &state.name);
        let variants = form.variants();
        let held = state.held.iter().rev().map(|&var| (self.names[var].clone(), value(var)));
        let mut literal: syn::ExprStruct = parse_quote!(#variants::#name {});
        for (name, expr) in
            future.map(|future| (form.future.clone(), future)).into_iter().chain(held)
        {
            let mut field = syn::FieldValue {
                attrs: Vec::new(),
                member: name.into(),
                colon_token: Some(Default::default()),
                expr,
            };
            if form.purpose == Purpose::Eject {
                shorten(&mut field);
            }
            literal.fields.push(field);
        }
        if literal.fields.is_empty() {
            parse_quote!(#variants::#name)
        } else {
            Expr::Struct(literal)
        }
    }

    /// A held value, on its way into the next state. rustc names the macro if it cannot be kept.
    fn kept(&self, var: VarId, to: Entry) -> Expr {
        let (flow, name) = (&self.known.analysis.flow, &self.names[var]);
        let exit = flow
            .exits
            .iter()
            .find(|exit| exit.to == to)
            .filter(|_| self.purpose == Purpose::Attribute);
        let Some(exit) = exit.filter(|exit| {
            flow.may(Fact::Borrowed, var, exit.node) || flow.may_lack_part(var, exit.node)
        }) else {
            return marks::path(name.clone());
        };
        let may_move =
            |how| flow.sites.iter().any(|site| site.var == var && site.last && site.how == how);
        let advice = match () {
            () if may_move(How::Call)
                && self.known.is_droppable(var)
                && !flow.live(var, exit.node) =>
            {
                "if_a_call_moves_it_put_the_receiver_in_braces_and_if_it_is_borrowed_remove_name"
            }
            () if flow.may_lack_part(var, exit.node) => {
                "if_a_part_is_moved_take_the_whole_apart_with_let"
            }
            () => "to_borrow_across_an_await_remove_name_or_use_cargo_fsm_eject",
        };
        let at = at(self.known.analysis.body.vars[var].origin);
        let advice = Ident::new(advice, at);
        parse_quote_spanned!(at=> ::explicit_fsm::expansion::#advice!(#name))
    }

    pub fn goto(&mut self, to: Entry, future: Option<Expr>, is_last: bool, out: &mut Vec<Stmt>) {
        let (machine, form) = self.machine.zip(self.form).expect("only a machine has states");
        let state = machine.state(to);
        let future = future.zip(state.point()).map(|(future, point)| {
            (self.lends, self.names_temporaries) = (true, true);
            let mut future = self.value(future, out, |this, future| this.visit_expr_mut(future));
            if form.futures[point].converts {
                let into_future = form.standard("future::IntoFuture::into_future");
                future = applied(parse_quote!(#into_future), future);
            }
            let future = marks::without_parentheses(future);
            match (form.futures[point].is_boxed, self.purpose) {
                (false, _) => future,
                (true, Purpose::Attribute) => {
                    // rustc reports here that the future is not `Send`, or has another output.
                    let at = at(self.known.analysis.body.points[point].keyword);
                    let pin = parse_quote_spanned!(at=> ::explicit_fsm::expansion::Box::pin);
                    marks::call(pin, [future], at)
                }
                (true, _) => applied(parse_quote!(Box::pin), future),
            }
        });
        out.push(form.store(self.variant(state, future, |var| self.kept(var, to))));
        if !is_last {
            let label = (!self.labels.is_empty()).then_some(&form.label);
            self.uses_label |= label.is_some();
            out.push(parse_quote!(continue #label;));
        }
    }

    /// The fields of an arm's pattern. They bind in the order of declaration, and so drop last first.
    fn fields(&self, state: &State, steps: &mut [Step], is_stored_again: bool) -> Vec<TokenStream> {
        let (machine, mut named) = (self.parts().0, Vec::new());
        each(steps, &mut |step| {
            named.extend(step.names(self.known.analysis));
            if let Step::Goto(to, _) = step {
                named.extend(&machine.state(*to).held);
            }
        });
        let field = |&var: &VarId| match &self.names[var] {
            name if state.entry == Entry::Start && self.is_wrapped(var) => quote!(#name),
            _ if named.contains(&var) || is_stored_again || self.purpose == Purpose::Attribute => {
                self.binding(var, steps, true)
            }
            name if name.to_string().starts_with('_') => quote!(#name),
            name => {
                let unused =
                    self.known.analysis.body.names.clone().fresh(&format!("_{}", unraw(name)));
                quote!(#name: #unused)
            }
        };
        state.held.iter().map(field).collect()
    }

    fn arm(&mut self, state: &State) -> TokenStream {
        let (form, name) = (self.form.expect("only a machine has states"), &state.name);
        let (Form { future, context, .. }, poll) = (form, self.poll.clone());
        let (variants, pinned, mut steps) = (form.variants(), form.pinned(), state.steps.clone());
        let storage = state.point().map(|point| form.futures[point]);
        let is_boxed = storage.is_some_and(|storage| storage.is_boxed);
        let mut fields = self.fields(state, &mut steps, is_boxed);
        let output = state.output.map(|var| self.binding(var, &mut steps, true));
        let mut first = TokenStream::new();
        if is_boxed {
            fields.push(quote!(mut #future));
            let same = self.variant(state, Some(marks::path(future.clone())), |var| {
                marks::path(self.names[var].clone())
            });
            let (again, drop, output) =
                (form.store(same), self.prelude("mem::drop"), output.clone().unwrap_or(quote!(_)));
            first = quote! {
                let #poll::Ready(#output) = #future.as_mut().poll(#context) else { #again return #poll::Pending; };
                #drop(#future);
            };
        }
        let mut stmts = Vec::new();
        if state.entry == Entry::Start {
            self.after_binding(&state.held, true, &mut steps, &mut stmts);
        }
        stmts.extend(self.list(&mut steps, true));
        let Some([borrowed, owned]) = &form.projections else {
            let fields = (!fields.is_empty()).then(|| quote!({ #(#fields),* }));
            return quote!(#variants::#name #fields => { #first #(#stmts)* });
        };
        let is_inline = storage.is_some() && !is_boxed;
        let (ready, poll_future) =
            (form.standard("task::ready"), form.standard("future::Future::poll"));
        let unreachable = if form.purpose == Purpose::Attribute {
            quote!(::core::unreachable)
        } else {
            quote!(unreachable)
        };
        let output = output.into_iter();
        let polled =
            is_inline.then(|| quote!(#(let #output =)* #ready!(#poll_future(#future, #context));));
        let pattern = match (is_inline, fields.is_empty()) {
            (true, _) => Some(quote!({ #future, .. })),
            (false, false) => Some(quote!({ .. })),
            (false, true) => None,
        };
        let rest = is_inline.then(|| quote!(..));
        let taken = match fields.is_empty() {
            true => quote!(#pinned.set(#variants::Done);),
            false => quote! {
                let #owned::#name { #(#fields,)* #rest } = #pinned.as_mut().project_replace(#variants::Done) else { #unreachable!() };
            },
        };
        quote!(#borrowed::#name #pattern => { #polled #taken #first #(#stmts)* })
    }
}
