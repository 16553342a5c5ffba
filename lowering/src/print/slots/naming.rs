//! Names everything that the expansion declares.

use crate::ir::body::{Body, Kind, item_name};
use crate::ir::ids::{JoinId, PointId, Table, VarId};
use crate::ir::patterns::{each_ident, var_of};
use crate::passes::Analysis;
use crate::syntax::names::{Names, camel_case, hidden, spelled};
use crate::syntax::tokens::{each_name, unraw};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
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
    /// By variable that a macro could name, whether the stand-in for that name needs its type.
    is_typed: HashMap<VarId, bool>,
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
        let has_child = body.children().next().is_some();
        let outputs = body.points.iter().take(if has_child { 1 } else { usize::MAX });
        let outputs: HashSet<VarId> = outputs.map(|point| point.output).collect();
        // Of two variables that only hygiene tells apart, each needs a name of its own.
        let (mut namespaces, mut handles) = (HashMap::new(), Table::default());
        let held = analysis.storage.slots.iter().map(|slot| unraw(&body.vars[slot.var].ident));
        let held = HashSet::<String>::from_iter(held);
        for (id, var) in body.vars.rows() {
            let (name, has_slot) = (unraw(&var.ident), analysis.storage.index(id).is_some());
            let namespace = body.options.namespace_at(var.ident.span());
            let is_first = var.kind == Kind::Named
                && *namespaces.entry(name.clone()).or_insert(namespace) == namespace;
            handles.push(match var.kind {
                Kind::Named if name == "self" => this.clone(),
                Kind::Named
                    if is_first && (!held.contains(&name) || has_slot && spellings.take(&name)) =>
                {
                    hidden(&name)
                }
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
            is_typed: names_in_macros(analysis),
        }
    }

    /// Whether the guard of a variable is not spelled as the variable is.
    pub fn is_respelled(&self, var: VarId, body: &Body) -> bool {
        unraw(&self.handles[var]) != unraw(&self.own_name(var, body, body.vars[var].origin))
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

    /// Takes the place of a variable that does not have its own name. A macro may use a name that does not
    /// read as a variable in its input, and must not find something else by it. `value` gives the type.
    pub fn unseen(&self, var: VarId, value: TokenStream, body: &Body) -> TokenStream {
        let (fsm, name) = (&self.fsm, self.own_name(var, body, body.vars[var].origin));
        match self.is_typed.get(&var) {
            Some(true) => quote!(#fsm::unseen!(#name = #value);),
            Some(false) => quote!(let #name: #fsm::NameThatTheMacroMustBeGiven;),
            None => TokenStream::new(),
        }
    }

    /// The token of the type of a variable whose stand-in needs it, and that has no slot.
    pub fn type_of_unseen(&self, var: VarId) -> Option<Ident> {
        let has_token = self.is_typed.get(&var) == Some(&true) && !self.slots.contains_key(&var);
        has_token.then(|| self.local(&format!("variable_{}", var.0)))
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

    /// An expression for type-only code, or a value of any type where it has none yet.
    pub fn if_typed(&self, is_typed: bool, expr: impl ToTokens) -> TokenStream {
        let fsm = &self.fsm;
        if is_typed { quote!(#expr) } else { quote!(#fsm::type_only()) }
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

/// The variables that a macro or a use which was not resolved could name, each with whether its stand-in needs its type.
/// It does unless the step and the checked copy both have only the stand-in under that name.
fn names_in_macros(analysis: &Analysis) -> HashMap<VarId, bool> {
    let Analysis { body, flow, source, .. } = analysis;
    let is_foreign = body.macros.iter().any(|call| call.foreign);
    let may_make_up = body.has_unconfirmed_macro();
    let mut given = HashSet::new();
    let mut read = |tokens| each_name(tokens, &mut |name, _| _ = given.insert(name));
    let calls = body.macros.iter().map(|call| &call.original).chain(&body.streams);
    calls.filter(|_| may_make_up).for_each(|call| read(call.tokens.clone()));
    if body.names.has("macro_rules") {
        read(source.block.to_token_stream());
    }
    // Of one that is in scope in a single arm, that arm has the real one.
    let reopened = flow.entries.iter().flat_map(|(_, reopened)| reopened.iter().copied());
    let named =
        reopened.chain(analysis.storage.slots.iter().map(|slot| slot.var)).filter_map(|var| {
            let declared = &body.vars[var];
            let is_typed = given.contains(&unraw(&declared.ident))
                || may_make_up && analysis.storage.is_ever_on_stack(var);
            let is_named = declared.kind == Kind::Named && declared.ident != "self";
            let may_be_used = is_typed || is_foreign || body.unresolved.may_name(&declared.ident);
            (is_named && may_be_used && !body.options.origins).then_some((var, is_typed))
        });
    named.collect()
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
