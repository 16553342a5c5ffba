//! Follows control through the arms, to learn whether each value is there: whole, in part, or not
//! at all.

use super::knowledge::Knowledge;
use crate::ir::body::Kind;
use crate::ir::ids::VarId;
use crate::ir::marks::Mark;
use crate::ir::patterns::{self, Takes, guarded, takes, var_of};
use crate::ir::places::Step;
use crate::ir::{Arm, Entry, Stmt};
use crate::passes::flow::{Event, How, Taker};
use std::collections::{HashMap, HashSet};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat};

/// The things that may be so of a value, a bit for each.
pub type Content = u8;
pub const WHOLE: Content = 1;
pub const EMPTY: Content = 2;
pub const PARTIAL: Content = 4;

pub struct Contents {
    /// By node and value, as control reaches the node.
    table: Vec<Vec<Content>>,
    /// The uses that leave nothing of their value.
    pub emptying: HashSet<usize>,
}

/// Whether a pattern binds each field of a variant or a struct, or has none.
fn binds_each_field(pat: &mut Pat, fsm: &syn::Ident) -> bool {
    let is_open = match &mut *pat {
        Pat::Or(or) => return or.cases.iter_mut().all(|case| binds_each_field(case, fsm)),
        Pat::Struct(fields) => fields.rest.is_none(),
        Pat::Ident(name) => var_of(name).is_none() && name.subpat.is_none(),
        other => matches!(other, Pat::TupleStruct(_) | Pat::Path(_)),
    };
    is_open && patterns::parts(pat).into_iter().all(|part| takes(part, fsm) == Takes::All)
}

/// Finds the scrutinees that are a whole value, of which each pattern leaves nothing.
struct Scrutinees<'a> {
    known: &'a Knowledge<'a>,
    emptying: &'a mut HashSet<usize>,
}

impl Scrutinees<'_> {
    fn test(&mut self, scrutinee: &Expr, pats: Vec<&mut Pat>) {
        let is_outside_closures =
            |&site: &usize| self.known.analysis.flow.sites[site].node.is_some();
        let site = if let Some(Mark::Site(site)) = Mark::of(scrutinee) { Some(site) } else { None };
        let Some(id) = site.filter(is_outside_closures) else { return };
        let (sites, fsm) = (&self.known.analysis.flow.sites, &self.known.analysis.body.fsm);
        // A type that can be moved from has no destructor of its own.
        let is_moved = self.known.is_proved_move(&sites[id]);
        let (mut all, mut only_none_is_left) = (Vec::new(), false);
        for (pat, taking) in pats.into_iter().zip(&sites[id].patterns) {
            let (pat, guard) = guarded(pat);
            let is_all = match pat {
                Pat::Wild(_) => only_none_is_left,
                _ => takes(pat, fsm) == Takes::All || is_moved && binds_each_field(pat, fsm),
            };
            only_none_is_left |= guard.is_none() && crate::passes::split::covers_some(pat);
            self.emptying.extend(taking.filter(|&site| is_all && sites[site].last));
            all.push(is_all);
        }
        let after = sites[id].patterns.iter().flatten().filter_map(|&site| sites[site].node);
        let is_used_again = || self.is_used_after(id, after.collect());
        let is_exhaustive = all.len() > 1 || only_none_is_left;
        if is_exhaustive && !all.contains(&false) && !sites[id].in_macro && !is_used_again() {
            self.emptying.insert(id);
        }
    }

    /// Whether anything but the patterns, which lie at `own` and before, uses a scrutinee's value.
    fn is_used_after(&self, id: usize, own: Vec<usize>) -> bool {
        let flow = &self.known.analysis.flow;
        let (var, mut seen) = (flow.sites[id].var, HashSet::new());
        let mut pending = Vec::from_iter(flow.sites[id].node);
        while let Some(node) = pending.pop() {
            for &next in flow.nodes[node].next.iter().filter(|&&next| seen.insert(next)) {
                match &flow.nodes[next].event {
                    Event::Leave(vars) if vars.contains(&var) => continue,
                    Event::Use(site) if flow.sites[*site].var == var => {
                        let site = &flow.sites[*site];
                        if site.how == How::Assign && site.path.is_empty() {
                            continue;
                        }
                        if !own.contains(&next) && !matches!(site.taker, Some(Taker::Pattern(_))) {
                            return true;
                        }
                    }
                    _ => {}
                }
                pending.push(next);
            }
        }
        false
    }

    fn list(&mut self, stmts: &mut [Stmt]) {
        for stmt in stmts {
            match stmt {
                Stmt::Match { scrutinee, arms } => {
                    self.test(scrutinee, arms.iter_mut().map(|arm| &mut arm.pat).collect());
                }
                Stmt::Let { pat, value, .. } => self.test(value, vec![pat]),
                _ => {}
            }
            let (exprs, lists) = stmt.parts();
            exprs.into_iter().for_each(|expr| self.visit_expr_mut(expr));
            lists.into_iter().for_each(|list| self.list(list));
        }
    }
}

impl VisitMut for Scrutinees<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Match(e) => {
                self.test(&e.expr, e.arms.iter_mut().map(|arm| &mut arm.pat).collect())
            }
            Expr::Let(e) => self.test(&e.expr, vec![&mut e.pat]),
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        if let Some(init) = &local.init {
            self.test(&init.expr, vec![&mut local.pat]);
        }
        visit_mut::visit_local_mut(self, local);
    }
}

struct Solver<'a> {
    known: &'a Knowledge<'a>,
    emptying: &'a HashSet<usize>,
    /// The uses that move a part, and by value the paths of those parts.
    parting: HashSet<usize>,
    parts: HashMap<VarId, Vec<&'a [Step]>>,
}

impl Solver<'_> {
    fn apply(&self, event: &Event, contents: &mut [Content]) {
        let sites = &self.known.analysis.flow.sites;
        match event {
            Event::Nothing | Event::Unlikely | Event::Find(_) => {}
            Event::Define(var) => contents[var.0] = WHOLE,
            Event::Leave(vars) => vars.iter().for_each(|var| contents[var.0] = EMPTY),
            Event::AnyOf(range) => {
                for id in range.clone().filter(|&id| sites[id].node.is_some()) {
                    contents[sites[id].var.0] |= self.after(id, contents[sites[id].var.0]);
                }
            }
            Event::Use(id) => {
                contents[sites[*id].var.0] = self.after(*id, contents[sites[*id].var.0]);
            }
        }
    }

    fn after(&self, id: usize, before: Content) -> Content {
        let site = &self.known.analysis.flow.sites[id];
        let refills = |paths: &Vec<&[Step]>| paths.iter().all(|path| *path == site.path);
        match site.how {
            How::Assign if site.path.is_empty() => WHOLE,
            How::Assign if self.parts.get(&site.var).is_some_and(refills) => WHOLE,
            _ if self.emptying.contains(&id) => EMPTY,
            _ if self.parting.contains(&id) && before != EMPTY => PARTIAL,
            _ => before,
        }
    }
}

impl Contents {
    pub fn of(known: &Knowledge, arms: &mut [Arm]) -> Self {
        let (flow, vars) = (&known.analysis.flow, &known.analysis.body.vars);
        let mut emptying: HashSet<usize> =
            (0..flow.sites.len()).filter(|&site| known.takes_all(site)).collect();
        let mut scrutinees = Scrutinees { known, emptying: &mut emptying };
        arms.iter_mut().for_each(|arm| scrutinees.list(&mut arm.body));
        let (mut parting, mut parts) = (HashSet::new(), HashMap::<_, Vec<_>>::new());
        for (id, site) in flow.sites.iter().enumerate() {
            // What a pattern takes is listed with its scrutinee.
            // The uses of a temporary have one span, and so one answer, which is not about a loan.
            let is_loan = site.how == How::Lend && vars[site.var].kind == Kind::Temporary;
            let may_part = site.how != How::Assign
                && !is_loan
                && !matches!(site.taker, Some(Taker::Pattern(_)));
            if may_part && known.is_proved_move(site) && !emptying.contains(&id) {
                let patterns = site.patterns.iter().flatten().copied();
                parting.extend(patterns.chain((site.how != How::Read).then_some(id)));
                parts.entry(site.var).or_default().push(&site.path[..]);
            }
        }
        let solver = Solver { known, emptying: &emptying, parting, parts };
        let exits: HashMap<usize, Entry> = flow.exits.iter().map(|e| (e.node, e.to)).collect();
        let mut table = vec![vec![0; vars.len()]; flow.nodes.len()];
        table[0].fill(EMPTY);
        known.analysis.parameters.iter().for_each(|var| table[0][var.0] = WHOLE);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (index, node) in flow.nodes.iter().enumerate() {
                if !flow.is_reached(index) {
                    continue;
                }
                let mut here = table[index].clone();
                solver.apply(&node.event, &mut here);
                if let Some(&Entry::Point(point)) = exits.get(&index) {
                    let is_gone = |&var: &VarId| {
                        known.is_droppable(var)
                            && known.is_spent(var, point)
                            && !flow.live(var, index)
                    };
                    vars.ids().filter(is_gone).for_each(|var| here[var.0] = EMPTY);
                }
                for &next in &node.next {
                    for (content, added) in table[next].iter_mut().zip(&here) {
                        changed |= next <= index && *content | added != *content;
                        *content |= added;
                    }
                }
            }
        }
        Self { table, emptying }
    }

    pub fn at(&self, node: usize, var: VarId) -> Content {
        self.table[node][var.0]
    }

    /// Whether an arm gets a value from the arms before it.
    pub fn is_held(&self, known: &Knowledge, arm: usize, var: VarId) -> bool {
        let (flow, node) = (&known.analysis.flow, known.analysis.flow.entries[arm].0);
        let is_left = known.is_droppable(var) && self.at(node, var) & (WHOLE | PARTIAL) != 0;
        known.is_tracked(var) && (arm == 0 || is_left || flow.live(var, node))
    }

    /// What an arm gets, in the order of declaration.
    pub fn held(&self, known: &Knowledge, arm: usize) -> Vec<VarId> {
        let reopened = known.analysis.flow.entries[arm].1.iter().copied();
        reopened.filter(|&var| self.is_held(known, arm, var)).collect()
    }
}
