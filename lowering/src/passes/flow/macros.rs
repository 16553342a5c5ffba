//! Builds the graph of a macro call, of whose input any part may be evaluated.

use super::walk::Walker;
use super::{Event, How, Site};
use crate::ir::body::{Kind, MacroKind, Role};
use crate::ir::ids::VarId;
use crate::ir::marks::{self};
use crate::ir::places::overlap;
use crate::passes::resolve::macros::name_of;
use proc_macro2::Span;
use std::ops::Range;
use syn::Expr;

impl Walker<'_, '_> {
    /// Names in place what the uses from `first` on seem to move, so that a real move does not compile.
    fn keep_matched_parts(&mut self, id: usize, first: usize) {
        let may_stay = self.body.macros[id].matches_a_part;
        for (index, site) in self.flow.sites.iter_mut().enumerate().skip(first) {
            if may_stay
                && site.how == How::Move
                && !self.capturing.contains(&index)
                && site.node.is_some()
            {
                site.how = How::Borrow;
            }
        }
    }

    /// Walks each argument as if it were the only one, and returns the uses in each.
    fn arguments(&mut self, id: usize, call: &mut Expr, by: (Span, bool)) -> Vec<Range<usize>> {
        let (start, mut ends, mut uses) = (self.reach.clone(), self.reach.clone(), Vec::new());
        let (kind, roles) = (self.body.macros[id].kind, self.body.macros[id].roles.clone());
        let (first_site, mut named, mut written) = (self.flow.sites.len(), Vec::new(), None);
        let writes = !self.body.macros[id].foreign
            && matches!(&*name_of(&self.body.macros[id].original).0, "write" | "writeln");
        for (argument, role) in marks::inside(call).into_iter().zip(roles) {
            (self.reach, self.by) = (start.clone(), by);
            let first = self.flow.sites.len();
            match role {
                Role::Value | Role::Selected { borrowed: false } => self.value(argument),
                Role::Moved | Role::MovedToFail => {
                    if let Some(site) = self.place(argument, How::Move) {
                        self.force(self.flow.sites[site].var);
                    }
                    self.reach.retain(|_| role == Role::Moved);
                }
                Role::Formatted | Role::Shown | Role::Appended if kind == MacroKind::Tidy => {
                    _ = self.place(argument, How::Look)
                }
                _ => {
                    let site = self.place(argument, How::Borrow);
                    named.extend(site.filter(|_| role == Role::Named));
                    written = written.or(site.filter(|_| writes && uses.is_empty()));
                    self.keep_matched_parts(id, first);
                }
            }
            ends.append(&mut self.reach);
            uses.push(first..self.flow.sites.len());
        }
        self.reach = ends;
        // What `write!` writes to is borrowed while the other arguments run, so no call there moves it.
        if let Some([target, later @ ..]) = written.map(|site| &mut self.flow.sites[site..]) {
            target.is_changed = true;
            let is_its = |used: &&mut Site| {
                used.var == target.var && used.how == How::Call && overlap(&used.path, &target.path)
            };
            later.iter_mut().filter(is_its).for_each(|used| used.how = How::Borrow);
        }
        for site in named {
            let others = self.flow.sites[first_site..].iter().map(|other| (site, other.var));
            self.flow.named_with.extend(others);
        }
        uses
    }

    pub(super) fn macro_call(&mut self, id: usize, call: &mut Expr) {
        let (kind, child) = (self.body.macros[id].kind, self.body.macros[id].child);
        if child.is_none() && matches!(kind, MacroKind::Opened { .. } | MacroKind::Pin) {
            return self.operands(call);
        }
        let by = (self.body.origin(call), false);
        let is_unnamed = |var: &&VarId| self.body.vars[**var].kind != Kind::Named;
        let start = self.scope.len() - self.scope.iter().rev().take_while(is_unnamed).count();
        if self.body.any_between_macros(&self.scope[start..], id) {
            self.flow.after_temporaries.insert(id);
        }
        let (first_site, outer_child) = (self.flow.sites.len(), self.child);
        if let Some((future, mailbox)) = child {
            for var in [mailbox, future] {
                self.site(var, Vec::new(), How::Assign);
                self.site(var, Vec::new(), How::Borrow);
                self.force(var);
            }
            self.child = Some(self.body.macros[id].first_var);
        }
        let (outer_foreign, foreign) = (self.foreign, self.body.macros[id].foreign);
        self.foreign = foreign.then_some(self.targets.len()).or(outer_foreign);
        // Any of the arguments may be evaluated, in any order.
        let first_argument = self.flow.sites.len();
        self.merge();
        self.in_any_order(foreign, |this| this.arguments(id, call, by));
        (self.by, self.child) = (by, outer_child);
        self.foreign = outer_foreign;
        for site in &mut self.flow.sites[first_site..] {
            (site.in_macro, site.doubtful) = (true, site.doubtful || foreign);
        }
        self.node(Event::AnyOf(first_argument..self.flow.sites.len()));
        self.hidden_jumps(id);
        let first_var = self.body.macros[id].first_var;
        let mut mentioned: Vec<VarId> = self.flow.sites[first_site..]
            .iter()
            .map(|site| site.var)
            .filter(|&var| var < first_var)
            .collect();
        mentioned.sort_unstable();
        mentioned.dedup();
        for var in mentioned.into_iter().filter(|_| self.closures.is_empty()).collect::<Vec<_>>() {
            self.site(var, Vec::new(), if child.is_some() { How::Lend } else { How::Read });
            if child.is_some() {
                self.force(var);
            }
        }
    }
}
