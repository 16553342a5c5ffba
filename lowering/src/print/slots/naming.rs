//! Names everything that the expansion declares.

use crate::ir::body::{Body, Kind, item_name};
use crate::ir::ids::{JoinId, PointId, Table, VarId};
use crate::ir::patterns::{each_ident, var_of};
use crate::passes::Analysis;
use crate::syntax::names::{Names, camel_case, hidden, spelled};
use crate::syntax::tokens::unraw;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use std::collections::{HashMap, HashSet};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Lifetime, Pat};

pub struct Naming {
    pub fsm: Ident,
    /// The enum of states, the enum of joins, and the type that carries the tables.
    pub state: Ident,
    pub join: Ident,
    pub plan: Ident,
    pub points: Table<PointId, Ident>,
    pub joins: Table<JoinId, Ident>,
    /// By variable: its guard, which is also its field. The user's code cannot see these.
    pub handles: Table<VarId, Ident>,
    /// By variable that has a slot: the token of that slot.
    pub slots: HashMap<VarId, Ident>,
    /// By variable that has a slot: its type parameter.
    pub type_parameters: HashMap<VarId, Ident>,
    pub this: Ident,
    pub arguments: Ident,
    pub original: Ident,
    pub parameters: Ident,
    pub layout: Ident,
    pub step: Ident,
    pub states: Ident,
    pub frame: Ident,
    pub machine: Ident,
    pub label: Lifetime,
    pub taken: Names,
    has_unknown_macro: bool,
}

impl Naming {
    pub fn of(analysis: &Analysis) -> Self {
        let (body, mut names) = (&analysis.body, analysis.body.names.clone());
        let item = |name: String| Ident::new(&name, Span::call_site());
        let (mut joins, mut parameters, mut spellings) =
            (Names::default(), Names::default(), Names::default());
        let points = analysis.point_names().map(|name| item(name.clone()));

        let (this, future, output) =
            (names.fresh("this"), names.fresh("future"), names.fresh("output"));
        // Beside the future of a macro, the checked copy declares several outputs at once.
        let has_child = body.macros.iter().any(|call| call.child.is_some());
        let outputs = body.points.iter().take(if has_child { 1 } else { usize::MAX });
        let outputs: HashSet<VarId> = outputs.map(|point| point.output).collect();
        let mut handles = Table::default();
        for (id, var) in body.vars.rows() {
            let (name, has_slot) = (unraw(&var.ident), analysis.storage.index(id).is_some());
            handles.push(match var.kind {
                Kind::Named if name == "self" => this.clone(),
                Kind::Named if !has_slot || spellings.take(&name) => hidden(&name),
                Kind::Future => future.clone(),
                Kind::Operand if !has_slot && outputs.contains(&id) => output.clone(),
                _ => names.fresh(&name),
            });
        }
        let awaited: HashMap<VarId, &Ident> =
            body.points.iter().map(|point| point.future).zip(points.iter()).collect();
        let (mut slots, mut type_parameters) = (HashMap::new(), HashMap::new());
        for var in analysis.storage.slots.iter().map(|slot| slot.var) {
            let base = match awaited.get(&var) {
                Some(point) if body.vars[var].kind == Kind::Future => {
                    snake_case(&point.to_string())
                }
                _ => unraw(&handles[var]),
            };
            slots.insert(var, names.fresh(&format!("{base}_slot")));
            type_parameters.insert(var, item(parameters.numbered(&camel_case(&base))));
        }
        let [state, join, plan] = [&camel_case(&unraw(&analysis.source.name)), "Join", "Plan"]
            .map(|name| item_name(&names.numbered(name), body.options));
        let [arguments, original, parameters, layout, step, states, frame, machine, label] = [
            "arguments",
            "original",
            "parameters",
            "layout",
            "poll",
            "states",
            "frame",
            "machine",
            "in_step",
        ]
        .map(|name| names.fresh(name));
        Self {
            fsm: body.fsm.clone(),
            state,
            join,
            plan,
            points,
            joins: analysis.joins.iter().map(|join| item(joins.numbered(&join.name))).collect(),
            handles,
            slots,
            type_parameters,
            this,
            arguments,
            original,
            parameters,
            layout,
            step,
            states,
            frame,
            machine,
            label: Lifetime { apostrophe: Span::mixed_site(), ident: label },
            taken: names,
            has_unknown_macro: !body.options.origins && body.macros.iter().any(|call| call.foreign),
        }
    }

    /// A variable's guard, placed at the user's token for the sake of error messages.
    pub fn handle_at(&self, var: VarId, span: Span) -> Ident {
        spelled(&unraw(&self.handles[var]), Span::mixed_site().located_at(span))
    }

    /// What a variable is called as an ordinary variable.
    pub fn own_name(&self, var: VarId, body: &Body, span: Span) -> Ident {
        let declared = &body.vars[var];
        if declared.kind != Kind::Named || declared.ident == "self" {
            return self.handle_at(var, span);
        }
        let mut name = declared.ident.clone();
        name.set_span(span);
        name
    }

    /// Takes the place of a variable that does not have its own name. An unknown macro may use a name that
    /// is not plainly in its input, and must not find something else by it.
    pub fn unseen(&self, var: VarId, body: &Body) -> TokenStream {
        let (fsm, declared) = (&self.fsm, &body.vars[var]);
        if !self.has_unknown_macro || declared.kind != Kind::Named || declared.ident == "self" {
            return TokenStream::new();
        }
        let name = self.own_name(var, body, declared.origin);
        quote!(let #name: #fsm::NameThatTheMacroMustBeGiven;)
    }

    /// Gives the names of a pattern back their spelling.
    pub fn pattern(&self, mut pat: Pat, body: &Body) -> Pat {
        each_ident(&mut pat, &mut |binding| {
            if let Some(var) = var_of(binding) {
                binding.ident = self.own_name(var, body, binding.ident.span());
            }
        });
        Shorthand.visit_pat_mut(&mut pat);
        pat
    }

    pub fn type_token(&self, ty: usize) -> Ident {
        self.local(&format!("type{ty}"))
    }

    /// A name for something short-lived. The same `base` gives the same name.
    pub fn local(&self, base: &str) -> Ident {
        let mut name = base.to_owned();
        while self.taken.has(&name) {
            name.push('_');
        }
        hidden(&name)
    }
}

fn snake_case(camel: &str) -> String {
    let mut snake = String::new();
    for letter in camel.chars() {
        snake.extend((letter.is_uppercase() && !snake.is_empty()).then_some('_'));
        snake.extend(letter.to_lowercase());
    }
    snake
}

/// Writes `Point { x: x }` as `Point { x }` again.
struct Shorthand;

impl VisitMut for Shorthand {
    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        if matches!((&field.member, &*field.pat), (syn::Member::Named(name), Pat::Ident(bound)) if *name == bound.ident && bound.subpat.is_none())
        {
            field.colon_token = None;
        }
        visit_mut::visit_field_pat_mut(self, field);
    }

    fn visit_expr_mut(&mut self, _: &mut Expr) {}
}
