//! The order in which rustc finds the captures of a closure, which is the order in which they drop.
//!
//! It is that of the text and not that of evaluation, and a place that is only named does not count.
//!
//! ```text
//! || { let _ = c; *f(a) = g(b); drop(c) }   =>   a, b, c
//! ```

use crate::ir::body::Role;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark};
use crate::ir::patterns::{bindings, guarded};
use crate::ir::places;
use crate::passes::Analysis;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat};

pub struct UseOrder<'a, 'o> {
    analysis: &'a Analysis<'o>,
    used: Vec<VarId>,
    /// The variables that rewriting may name earlier, ahead of an inner `move` closure or a format
    /// string, each with how many uses then come before it.
    early: Vec<(VarId, usize)>,
    /// How many uses come before the statement, and how many macro calls and `move` closures enclose
    /// this point.
    statement: usize,
    macros: usize,
    moving: usize,
}

impl<'a, 'o> UseOrder<'a, 'o> {
    pub fn of(closure: &mut Expr, analysis: &'a Analysis<'o>) -> Self {
        let (used, early) = (Vec::new(), Vec::new());
        let mut order = Self { analysis, used, early, statement: 0, macros: 0, moving: 0 };
        order.visit_expr_mut(closure);
        order
    }

    /// Whether one of the `rewritten` variables may overtake one of `others`.
    pub fn may_change(&self, rewritten: &[VarId], others: &[VarId]) -> bool {
        self.early.iter().filter(|(var, _)| rewritten.contains(var)).any(|&(var, from)| {
            let could_pass = |&other: &VarId| other != var && self.rank(other) >= from;
            self.rank(var) >= from && others.iter().any(could_pass)
        })
    }

    pub fn rank(&self, var: VarId) -> usize {
        self.used.iter().position(|&used| used == var).unwrap_or(usize::MAX)
    }

    fn scrutinee(&mut self, place: &mut Expr, is_read: bool) {
        let is_variable = matches!(Mark::of(places::root(place)), Some(Mark::Site(_)));
        if is_read || !is_variable || places::steps(place).1 {
            self.visit_expr_mut(place);
        }
    }
}

impl VisitMut for UseOrder<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let outer = (self.macros, self.moving);
        match Mark::of(expr) {
            Some(Mark::Site(site)) => {
                let var = self.analysis.flow.sites[site].var;
                self.used.push(var);
                self.early.extend((self.moving > 0).then_some((var, self.statement)));
            }
            Some(Mark::Closure(_)) => {
                self.moving +=
                    marks::inside(expr).iter().filter(|inner| marks::is_move(inner)).count()
            }
            Some(Mark::Macro(id)) => {
                self.macros += 1;
                let roles = &self.analysis.body.macros[id].roles;
                for (argument, role) in marks::inside(expr).into_iter().zip(roles) {
                    if let (
                        Role::Shown | Role::Appended | Role::Selected { .. },
                        Some(Mark::Site(site)),
                    ) = (role, Mark::of(argument))
                    {
                        self.early.push((self.analysis.flow.sites[site].var, self.statement));
                    }
                }
            }
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
        (self.macros, self.moving) = outer;
    }

    fn visit_stmt_mut(&mut self, stmt: &mut syn::Stmt) {
        let outer = self.statement;
        if self.macros + self.moving == 0 {
            self.statement = self.used.len();
        }
        visit_mut::visit_stmt_mut(self, stmt);
        self.statement = outer;
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        let Some(init) = &mut local.init else { return };
        let is_read = init.diverge.is_some() || !bindings(&mut local.pat).is_empty();
        self.scrutinee(&mut init.expr, is_read);
        init.diverge.iter_mut().for_each(|(_, otherwise)| self.visit_expr_mut(otherwise));
    }

    fn visit_expr_match_mut(&mut self, e: &mut syn::ExprMatch) {
        let can_fail = e.arms.len() > 1;
        let is_read = e
            .arms
            .iter_mut()
            .map(|arm| guarded(&mut arm.pat).0)
            .any(|pat| can_fail && !matches!(pat, Pat::Wild(_)) || !bindings(pat).is_empty());
        self.scrutinee(&mut e.expr, is_read);
        e.arms.iter_mut().for_each(|arm| self.visit_arm_mut(arm));
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
