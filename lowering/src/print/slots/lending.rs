//! Lends held values to a macro that may put them in a closure: any that rustc does not confirm to be a standard one.
//!
//! A closure that captured a guard would read the slot when it is called, and that of the checked copy
//! reads the variable when it is made. Through a reference, both capture the same places.
//!
//! ```text
//! lazy!(text.len())   =>   lend_slot!(text_lent = text.ptr()); lazy!((*text_lent.0).len())
//! ```

use super::{Access, Emitter};
use crate::ir::body::Role;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark};
use crate::passes::flow::{How, Site, Taker};
use crate::print::alike::at;
use crate::syntax::tokens::{located, unraw};
use proc_macro2::{Ident, Span};
use quote::quote_spanned;
use std::collections::BTreeMap;
use syn::Expr;

impl Emitter<'_, '_> {
    /// Whether a use moves, fills or may find empty a value in its slot.
    fn needs_guard(&self, index: usize) -> bool {
        let (flow, site) = (&self.analysis.flow, &self.analysis.flow.sites[index]);
        site.last
            || flow.moves_beside(index).next().is_some()
            || site.how == How::Assign && (site.path.is_empty() || site.part.is_some())
            || site.patterns.iter().flatten().any(|&used| flow.sites[used].last)
            || matches!(site.taker, Some(Taker::Closure(_)))
            || flow.may_find_gap(site)
            || self.may_skip_assignment(site.var)
    }

    /// The held values that a call only borrows, each with a use of it. Any other stays behind its
    /// guard, which no closure can capture.
    fn only_borrowed(&self, id: usize, call: &mut Expr) -> BTreeMap<VarId, Span> {
        let (flow, macros) = (&self.analysis.flow, &self.analysis.body.macros);
        let (mut sites, mut kept) = (Vec::new(), Vec::new());
        let uses = |part: &Expr| match Mark::of(part) {
            Some(Mark::Site(site) | Mark::OperandSite(site)) => Some(site),
            _ => None,
        };
        let mut note = |part: &mut Expr| {
            sites.extend(uses(part));
            let is_named = |role: &Role| matches!(role, Role::Named | Role::MaybeNamed);
            match Mark::of(part) {
                Some(Mark::Closure(id)) => {
                    sites.extend(flow.captures[id].iter().filter_map(|capture| capture.taken));
                }
                Some(Mark::Macro(inner)) if macros[inner].roles.iter().any(is_named) => {
                    marks::descend(part, &mut |part| {
                        kept.extend(uses(part).map(|site| flow.sites[site].var));
                        true
                    });
                }
                _ => {}
            }
            true
        };
        for (argument, role) in marks::inside(call).into_iter().zip(&macros[id].roles) {
            // A format string finds its variable through `show!`.
            if *role != Role::Shown {
                marks::descend(argument, &mut note);
            }
        }
        kept.extend(
            sites.iter().filter(|&&site| self.needs_guard(site)).map(|&site| flow.sites[site].var),
        );
        let sites = || sites.iter().map(|&site| &flow.sites[site]);
        // A probe is handed the captures of its closure, and cannot be in a closure itself.
        if sites().any(|site| site.last && site.has_closure) {
            return BTreeMap::new();
        }
        let is_lent = |site: &&Site| {
            site.var < macros[id].first_var
                && self.access(site.var) == Access::Slot
                && !kept.contains(&site.var)
        };
        sites().rev().filter(is_lent).map(|site| (site.var, site.span)).collect()
    }

    /// Writes a macro call, with what it only borrows lent in front of it.
    pub(super) fn lending(
        &mut self,
        id: usize,
        mut call: Expr,
        write: impl FnOnce(&mut Self, Expr) -> Expr,
    ) -> Expr {
        if self.in_macro || !self.may_make_closure(&mut call) {
            return write(self, call);
        }
        let (fsm, outer) = (&self.names.fsm, self.captured.len());
        for (var, span) in self.only_borrowed(id, &mut call) {
            // Its own statement may give it its value.
            let fills = |site: &Site| site.var == var && site.how == How::Assign;
            let place = self.variable(var, span, !self.analysis.flow.sites.iter().any(fills));
            let name = self.names.local(&format!("{}_lent", unraw(&self.names.handles[var])));
            let name = located(&name, span);
            self.preludes.push(quote_spanned!(at(span)=> #fsm::lend_slot!(#name = #place);));
            self.captured.push((var, Access::Lent));
            self.lent_names.insert(var, name);
        }
        let call = write(self, call);
        self.captured.drain(outer..).for_each(|(var, _)| _ = self.lent_names.remove(&var));
        call
    }

    /// The variable through which code reaches one that is not on the stack.
    pub(super) fn reached_by(&self, var: VarId, span: Span) -> Ident {
        match self.lent_names.get(&var) {
            Some(name) => located(name, span),
            None => self.names.handle_at(var, span),
        }
    }

    /// Whether a macro in an expression may put its input in a closure.
    pub(super) fn may_make_closure(&self, expr: &mut Expr) -> bool {
        let mut found = false;
        marks::descend(expr, &mut |part| {
            if let Some(Mark::Macro(id) | Mark::AwaitingMacro(id)) = Mark::of(part) {
                let body = &self.analysis.body;
                found |= !body.is_confirmed(id) && !body.is_trusted(id);
            }
            true
        });
        found
    }
}
