//! The order in which rustc finds the captures of a closure, which is the order in which they drop.
//!
//! It is that of the text and not that of evaluation, and a place that is only named does not count.
//!
//! ```text
//! || { let _ = c; *f(a) = g(b); drop(c) }   =>   a, b, c
//! ```

use crate::ir::body::Role;
use crate::ir::ids::VarId;
use crate::ir::marks::Mark;
use crate::ir::patterns::{bindings, guarded};
use crate::ir::places;
use crate::passes::Analysis;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat};

pub struct UseOrder<'a, 'o> {
    analysis: &'a Analysis<'o>,
    used: Vec<VarId>,
    /// Whether rewriting may name a variable earlier: ahead of an inner closure or a format string.
    pub may_change: bool,
}

impl<'a, 'o> UseOrder<'a, 'o> {
    pub fn of(closure: &mut Expr, analysis: &'a Analysis<'o>) -> Self {
        let mut order = Self { analysis, used: Vec::new(), may_change: false };
        order.visit_expr_mut(closure);
        order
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
        match Mark::of(expr) {
            Some(Mark::Site(site)) => self.used.push(self.analysis.flow.sites[site].var),
            Some(Mark::Closure(_)) => self.may_change = true,
            Some(Mark::Macro(id)) => {
                let roles = &self.analysis.body.macros[id].roles;
                self.may_change |= roles.contains(&Role::Shown) || roles.contains(&Role::Appended);
            }
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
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
