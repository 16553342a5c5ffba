//! Guards a place that is found after an await which follows it in the source.
//!
//! Borrowing a place does not freeze the references on the way to it, so a later operand may point
//! one elsewhere. The uses of its variable say which ones it can reach, and rustc says whether any of
//! those is a reference.
//!
//! ```text
//! h.r.push({ h.r = b; f().await })   =>   type-only: not_repointed(ask(h.r).repointed()); ..
//! ```

use super::Splitter;
use crate::ir::body::{Body, MacroKind, Role};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, awaits, take};
use crate::ir::places::{self, Step, Usage, indices, is_compound, is_place};
use crate::ir::{Dest, Stmt};
use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::{Expr, parse_quote_spanned};

/// The most that an expression may do to a place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Access {
    Read,
    /// Takes its value, and so may change what that points at.
    Passed,
    /// Borrows it mutably. While a place is borrowed, that reaches only shared references on its way.
    Changed,
    /// Assigns it, or hands it to a macro of which nothing is known.
    Assigned,
}

/// How far a place lies from its variable.
struct Route {
    /// The fields before the first index.
    fields: Vec<Step>,
    /// How many `*` follow the last of them. An index counts for more than any number.
    depth: usize,
}

impl Route {
    fn to(place: &mut Expr) -> Self {
        let (mut fields, indexed) = places::steps(place);
        let derefs = fields.iter().rev().take_while(|step| **step == Step::Deref).count();
        fields.retain(|step| *step != Step::Deref);
        Self { fields, depth: if indexed { usize::MAX } else { derefs } }
    }

    /// Whether this is the other place, or on the way to it.
    fn leads_to(&self, other: &Self) -> bool {
        other.fields.starts_with(&self.fields)
            && (self.fields.len() < other.fields.len() || self.depth <= other.depth)
    }
}

/// Collects the uses of a variable that do more than read it.
struct Writes<'a, 'o> {
    body: &'a Body<'o>,
    var: VarId,
    found: Vec<(Route, Access)>,
}

impl Writes<'_, '_> {
    /// `least` is what the macros around the expression may do to anything in it.
    fn operand(&mut self, expr: &mut Expr, access: Access, least: Access) {
        if variable(expr) != Some(self.var) {
            return self.within(expr, least);
        }
        if access.max(least) > Access::Read {
            self.found.push((Route::to(expr), access.max(least)));
        }
        indices(expr).into_iter().for_each(|index| self.operand(index, Access::Passed, least));
    }

    fn within(&mut self, expr: &mut Expr, least: Access) {
        marks::descend(expr, &mut |part| {
            if variable(part) == Some(self.var) {
                self.operand(part, Access::Changed, least);
                return false;
            }
            if let Some(Mark::Macro(id) | Mark::AwaitingMacro(id)) = Mark::of(part) {
                let call = &self.body.macros[id];
                for (argument, role) in marks::inside(part).into_iter().zip(&call.roles) {
                    let (access, least) = match role {
                        Role::Formatted | Role::Shown | Role::Appended => (Access::Read, least),
                        _ if call.foreign => (Access::Assigned, Access::Assigned),
                        Role::Value | Role::Moved | Role::MovedToFail => (Access::Passed, least),
                        _ if call.kind == MacroKind::Tidy => (Access::Read, least),
                        _ => (Access::Changed, least),
                    };
                    self.operand(argument, access, least);
                }
                return false;
            }
            let is_mutable = match part {
                Expr::Reference(e) => e.mutability.is_some(),
                Expr::Binary(e) => is_compound(e.op),
                _ => matches!(part, Expr::RawAddr(_)),
            };
            let operands = places::operands(part, self.body);
            let has_none = operands.is_empty();
            for (operand, usage) in operands {
                let access = match usage {
                    Usage::Target => Access::Assigned,
                    Usage::Value | Usage::Base => Access::Passed,
                    Usage::Borrow | Usage::Brief if !is_mutable => Access::Read,
                    _ => Access::Changed,
                };
                self.operand(operand, access, least);
            }
            has_none
        });
    }
}

/// The variable at which a place starts.
fn variable(place: &mut Expr) -> Option<VarId> {
    match (is_place(place), Mark::of(places::root(place))) {
        (true, Some(Mark::Var(var))) => Some(var),
        _ => None,
    }
}

/// The places on the way to a place, from its variable to itself.
fn way(place: &mut Expr) -> Vec<Expr> {
    let mut all = places::base(place).map(way).unwrap_or_default();
    if !matches!(place, Expr::Paren(_)) && !awaits(place) {
        all.push(place.clone());
    }
    all
}

impl Splitter<'_, '_> {
    /// The uses in `later` that may write to a place or to something on its way.
    fn writes(&self, place: &mut Expr, later: &mut [&mut Expr]) -> Vec<(Route, Access)> {
        let Some(var) = variable(place) else { return Vec::new() };
        let mut writes = Writes { body: self.body, var, found: Vec::new() };
        later.iter_mut().for_each(|operand| writes.operand(operand, Access::Passed, Access::Read));
        let fields = Route::to(place).fields;
        writes.found.retain(|(used, _)| fields.starts_with(&used.fields));
        writes.found
    }

    /// Whether `later` may assign to something on the way to a place.
    pub(super) fn may_assign_way(&self, place: &mut Expr, later: &mut Expr) -> bool {
        let Some(base) = places::base(place) else { return false };
        self.writes(base, &mut [later]).iter().any(|(_, access)| *access == Access::Assigned)
    }

    /// Copies the shared reference at which a place starts, if `later` may change it. The place must
    /// lie behind that reference.
    pub(super) fn copy_root(&mut self, place: &mut Expr, later: &mut [&mut Expr]) {
        let root = places::root(place);
        let Some(declared) = variable(root).map(|var| &self.body.vars[var]) else { return };
        if declared.mutable
            && declared.reference == Some(false)
            && self.writes(root, later).iter().any(|(_, access)| *access > Access::Passed)
        {
            let temp = self.temp("reference", self.body.origin(root));
            self.body.vars[temp].reference = Some(false);
            self.deliver(take(root), Dest::Var(temp));
            *root = self.body.place(temp);
        }
    }

    /// Has rustc refuse each reference on the way to a place, itself included, that `later` may
    /// point elsewhere.
    pub(super) fn refuse_repointing(&mut self, place: &mut Expr, later: &mut [&mut Expr]) {
        let Some(var) = variable(place) else { return };
        let writes = self.writes(place, later);
        if writes.is_empty() {
            return;
        }
        let (is_mutable, is_shared) =
            (self.body.vars[var].mutable, self.body.vars[var].reference == Some(false));
        let mut way = way(place);
        // Nothing behind a shared reference can be changed.
        way.truncate(if is_shared { usize::from(is_mutable) } else { way.len() });
        let routes = Vec::from_iter(way.iter_mut().map(Route::to));
        let span = place.span();
        let fsm = self.runtime_at(span);
        let mut questions = Vec::new();
        for (at, (step, route)) in way.iter().zip(&routes).enumerate() {
            let most = |counts: &dyn Fn(&Route, Access) -> bool| {
                let counted = writes.iter().filter(|(used, access)| counts(used, *access));
                counted.map(|(_, access)| *access).max().map(|access| match access {
                    Access::Assigned => quote_spanned!(span=> #fsm::Assigned),
                    _ => quote_spanned!(span=> #fsm::Changed),
                })
            };
            let mut ask = |how, owner| {
                questions.push(quote_spanned!(span=> (#how, #owner, &raw const #step)));
            };
            let anywhere = quote_spanned!(span=> &raw const *&&mut ());
            let directly = |used: &Route, access| access > Access::Passed && used.leads_to(route);
            if let Some(how) = most(&directly).filter(|_| is_mutable) {
                ask(how, anywhere.clone());
            }
            for (owner, before) in way[..at].iter().zip(&routes) {
                let through = |used: &Route, access| match access {
                    Access::Passed => before.fields.starts_with(&used.fields),
                    _ => !is_mutable && used.leads_to(route),
                };
                if let Some(how) = most(&through) {
                    ask(how, quote_spanned!(span=> &raw const #owner));
                }
            }
            // A field, an index and a method follow pointers that the source does not show.
            let behind = |used: &Route, _| route.fields.starts_with(&used.fields);
            if let Some(how) = most(&behind).filter(|_| !is_shared) {
                ask(quote_spanned!(span=> (#how,)), anywhere.clone());
                ask(quote_spanned!(span=> ((#how,),)), anywhere);
            }
        }
        if !questions.is_empty() {
            self.out.push(Stmt::TypeOnly(
                parse_quote_spanned!(span=> { #(#fsm::not_repointed(#fsm::ask(&#questions).repointed());)* }),
            ));
        }
    }

    /// The same for each place that a closure captures.
    pub(super) fn refuse_repointed_captures(
        &mut self,
        closure: &mut Expr,
        later: &mut [&mut Expr],
    ) {
        let Some(Mark::Closure(id)) = Mark::of(closure) else { return };
        let first_own = self.body.closures[id];
        marks::descend(closure, &mut |part| {
            // A capture ends before an index.
            let is_captured =
                variable(part).is_some_and(|var| var < first_own) && !places::steps(part).1;
            if is_captured {
                self.refuse_repointing(part, later);
            }
            !is_captured
        });
    }
}
