//! Keeps a macro from assigning to a held value, or to a part of one, that has been moved.

use super::{Access, Claim, Emitter};
use crate::ir::ids::VarId;
use crate::ir::places::{self, Step, overlap};
use crate::passes::flow::{How, Site};
use std::collections::HashSet;
use syn::Expr;
use syn::visit_mut::VisitMut;

impl Emitter<'_, '_> {
    /// Hides the whole of a place in a value that may be gone, or partly gone. rustc lets a macro assign
    /// to what has been moved, but in the step function that would drop it again.
    pub(super) fn hide_doubtful_place(&mut self, place: &mut Expr) -> bool {
        let Some((_, site, _)) = self.site_of(place).filter(|_| self.definitions.is_some()) else {
            return false;
        };
        if self.access(site.var) != Access::Slot {
            return false;
        }
        let flow = &self.analysis.flow;
        let is_doubtful = flow.may_find_empty(site)
            || site.how == How::Read && flow.may_find_gap(site)
            || self.may_skip_assignment(site.var);
        if site.how == How::Assign || !(is_doubtful || flow.may_find_gap(site)) {
            return false;
        }
        // That the part is there is checked before the statement, unless that may have moved it since.
        let goal = HashSet::from_iter(site.node);
        let moves_it = |used: &Site| {
            (used.var, used.arm) == (site.var, site.arm)
                && used.last
                && overlap(&used.path, &site.path)
                && used.node.is_some_and(|node| flow.leads_to(node, &goal, |_| false))
        };
        let claim = match self.opened.contains(&site.var) || flow.sites.iter().any(moves_it) {
            _ if is_doubtful => Claim::Full,
            true if site.how == How::Look && !site.is_changed => Claim::Read,
            true => Claim::Full,
            false => Claim::None,
        };
        if let (Claim::None, Some(definitions)) = (claim, &mut self.definitions) {
            definitions.intact.push((site.var, site.path.clone()));
        }
        if self.has_parts(site.var) {
            self.hide(place, claim, Self::in_place);
        } else {
            places::indices(place).into_iter().for_each(|index| self.visit_expr_mut(index));
            self.hide(places::root(place), claim, Self::in_place);
        }
        true
    }

    /// Whether a macro may leave out an assignment that the graph counts on.
    pub(super) fn may_skip_assignment(&self, var: VarId) -> bool {
        self.analysis.flow.sites.iter().any(|site| {
            site.var == var
                && site.in_macro
                && site.how == How::Assign
                && (site.path.is_empty() || self.has_parts(var))
        })
    }

    /// The paths that may be moved out of the variable of a place in the input of a macro, at any time in that call.
    fn moved_beside(&self, place: &mut Expr) -> Option<(&Site, Vec<&[Step]>)> {
        let (index, site, _) = self.site_of(place)?;
        let is_exposed = site.in_macro && !site.last && self.access(site.var) == Access::Slot;
        let moves = self.analysis.flow.moves_beside(index);
        is_exposed.then(|| (site, moves.map(|used| &used.path[..]).collect()))
    }

    /// What must be confirmed of such a place, if it may itself have been moved.
    pub(super) fn claim_of(&self, place: &mut Expr) -> Claim {
        let Some((site, moved)) = self.moved_beside(place) else { return Claim::None };
        match site.how != How::Assign && moved.iter().any(|path| overlap(path, &site.path)) {
            true if site.is_changed => Claim::Full,
            true => Claim::Read,
            false => Claim::None,
        }
    }

    /// Whether a macro that saw the variable of such a place could reach a part that has been moved.
    pub(super) fn leads_to_gap(&self, place: &mut Expr) -> bool {
        self.moved_beside(place).is_some_and(|(site, moved)| {
            !moved.is_empty() && (site.how != How::Assign || !site.path.is_empty())
                || !site.path.is_empty() && self.analysis.flow.may_find_gap(site)
        })
    }
}
