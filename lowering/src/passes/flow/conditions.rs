//! Builds the graph of patterns and conditions.

use super::walk::Walker;
use super::{Event, How, Taker};
use crate::ir::body::Kind;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark};
use crate::ir::patterns::{self, Takes, guarded, only_name, takes};
use crate::ir::places;
use crate::passes::resolve::reference;
use syn::spanned::Spanned;
use syn::{BinOp, Expr, Pat};

impl Walker<'_, '_> {
    /// `let pat = value`. Returns where control is if the pattern fails.
    pub fn binding(&mut self, pat: &mut Pat, value: &mut Expr) -> Vec<usize> {
        if let Some(var) = only_name(pat) {
            self.body.vars[var].is_async_block =
                matches!(Mark::of(value), Some(Mark::Closure(_))) && !marks::is_closure(value);
            self.body.vars[var].is_repeated = matches!(value, Expr::Repeat(_));
            if let Some(Mark::Var(from)) = Mark::of(places::root(value))
                && self.may_own(from)
            {
                self.body.require_bindings(pat);
            }
            self.value(value);
            return self.reach.clone();
        }
        let site = self.scrutinee(value);
        self.arm(site, pat)
    }

    /// Whether the lowering, and not rustc, decides when a variable drops.
    fn may_own(&self, var: VarId) -> bool {
        self.is_tracked(var) && self.body.vars[var].reference.is_none()
    }

    pub fn scrutinee(&mut self, scrutinee: &mut Expr) -> Option<usize> {
        self.by = (self.body.origin(scrutinee), false);
        self.place(scrutinee, How::Read)
    }

    /// Tries a pattern and its guard. Returns where control is if either fails.
    pub fn arm(&mut self, scrutinee: Option<usize>, pat: &mut Pat) -> Vec<usize> {
        let (pat, guard) = guarded(pat);
        let has_guard = guard.is_some();
        let tested = scrutinee
            .map(|site| &self.flow.sites[site])
            .map(|site| (site.var, site.path.clone(), site.how == How::Read));
        if let Some((var, path, _)) = &tested {
            let is_behind_reference = self.body.vars[*var].reference.is_some() && !path.is_empty();
            self.by = (if self.body.options.origins { pat.span() } else { self.by.0 }, true);
            // A guard sees each binding where it lies.
            let hides = patterns::contains(pat, &|part| matches!(part, Pat::Macro(_)));
            let borrows = hides || patterns::borrows(pat) || has_guard && patterns::may_move(pat);
            let how = if borrows && !is_behind_reference { How::Lend } else { How::Read };
            let site = self.site(*var, path.clone(), how);
            self.flow.sites[site].taker = Some(Taker::Pattern(Box::new(pat.clone())));
        }
        let mut failed = self.reach.clone();
        if let Some(guard) = guard {
            // It runs once for each alternative that matches.
            let again = patterns::has_alternatives(pat).then(|| self.node(Event::Nothing));
            let refused = self.condition(guard);
            refused.iter().for_each(|&node| self.flow.nodes[node].next.extend(again));
            failed.extend(refused);
        }
        let Some(((var, path, movable), scrutinee)) = tested.zip(scrutinee) else { return failed };
        // What is coerced to a reference loses no part.
        let movable = movable
            && !matches!(pat, Pat::Type(typed) if reference(&typed.ty).is_some())
            && (self.body.vars[var].reference.is_none()
                || path.is_empty() && only_name(pat).is_some());
        // Once a pattern moves out of an array, rustc drops its elements in another order on some
        // paths. In its slot, such a move fails to compile.
        // That cannot show in an unnamed array that is taken apart at once.
        let is_used_up = self.body.vars[var].kind != Kind::Named
            && !has_guard
            && takes(pat, &self.body.fsm) == Takes::All;
        let splits_array = movable
            && !self.body.vars[var].is_unnamed_parameter
            && !is_used_up
            && patterns::contains(pat, &|part| {
                matches!(part, Pat::Slice(_)) && patterns::may_move(part)
            });
        if splits_array {
            self.force(var);
        }
        let how = match takes(pat, &self.body.fsm) {
            _ if splits_array => None,
            Takes::All if movable && path.is_empty() => Some(How::MatchAll),
            Takes::All | Takes::Parts if movable && patterns::may_move(pat) => {
                Some(How::MatchParts)
            }
            _ => None,
        };
        if how.is_some() && self.may_own(var) {
            self.body.require_bindings(pat);
            self.require_written_order(pat);
        }
        let site = how.map(|how| self.site(var, path, how));
        if let Some(site) = site {
            self.flow.sites[site].taker = Some(Taker::Pattern(Box::new(pat.clone())));
        }
        self.flow.sites[scrutinee].patterns.push(site);
        failed
    }

    /// For a pattern whose names the lowering binds again, in the order in which they are written.
    pub(super) fn require_written_order(&mut self, pat: &mut Pat) {
        if patterns::may_bind_out_of_order(pat) {
            let message = "#[explicit_fsm] cannot tell in which order the names of this pattern drop, as it has `|` in two places: match the parts one after another";
            self.body.refuse(pat.span(), message);
        }
    }

    /// Leaves control where the condition holds, and returns where it does not.
    pub fn condition(&mut self, condition: &mut Expr) -> Vec<usize> {
        match condition {
            Expr::Let(e) => {
                let site = self.scrutinee(&mut e.expr);
                self.arm(site, &mut e.pat)
            }
            Expr::Binary(e) if matches!(e.op, BinOp::And(_)) => {
                [self.condition(&mut e.left), self.condition(&mut e.right)].concat()
            }
            Expr::Binary(e) if matches!(e.op, BinOp::Or(_)) => {
                let failed = self.condition(&mut e.left);
                let passed = std::mem::replace(&mut self.reach, failed);
                let failed = self.condition(&mut e.right);
                self.reach.extend(passed);
                failed
            }
            _ => {
                self.value(condition);
                self.reach.clone()
            }
        }
    }

    pub(super) fn either(&mut self, condition: &mut Expr) {
        let failed = self.condition(condition);
        self.reach.extend(failed);
        self.merge();
    }

    /// Keeps the list of ways here short.
    pub(super) fn merge(&mut self) {
        if self.reach.len() > 1 {
            self.node(Event::Nothing);
        }
    }
}
