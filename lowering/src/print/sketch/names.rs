//! Names the values. A variable keeps its name, unless it is still needed where another hides it.

use super::Draft;
use crate::ir::graph::{Value, code};
use crate::ir::ids::{Table, VarId};
use crate::ir::marks::{self, Mark};
use crate::syntax::names::{Names, spelled};
use proc_macro2::{Ident, Span};
use std::collections::{BTreeSet, HashSet};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat};

struct Scopes<'a> {
    values: &'a Table<VarId, Value>,
    scope: Vec<VarId>,
    /// By value, the others of its name from which it must differ.
    rivals: Table<VarId, BTreeSet<VarId>>,
    /// The functions and constants that the code names.
    free: HashSet<String>,
}

/// `words` has every word of the function.
pub fn names(draft: &mut Draft, mut words: Names) -> Table<VarId, Ident> {
    let order: Vec<_> = draft.order().into_iter().map(|id| (id, draft.output(id))).collect();
    let (values, states) = (&draft.graph.values, &mut draft.graph.states);
    let rivals = values.map(|_| BTreeSet::new());
    let mut scopes = Scopes { values, scope: Vec::new(), rivals, free: HashSet::new() };
    for (id, output) in order {
        scopes.scope = draft.fields[id].clone().unwrap_or_default();
        scopes.scope.clone().into_iter().for_each(|field| scopes.mention(field));
        scopes.scope.extend(output);
        states[id].body.iter_mut().for_each(|stmt| scopes.visit_stmt_mut(stmt));
    }
    let Scopes { rivals, free, .. } = scopes;
    let mut names: Table<VarId, Option<String>> = values.map(|_| None);
    let (invented, own): (Vec<_>, Vec<_>) = values.ids().partition(|&v| draft.is_invented(v));
    let this = words.numbered("this");
    for value in own.into_iter().rev().chain(invented) {
        let name = &draft.graph.values[value].name;
        let is_taken = |candidate: &String| {
            rivals[value].iter().any(|&rival| names[rival].as_ref() == Some(candidate))
        };
        let base = if draft.is_invented(value) { name.clone() } else { format!("outer_{name}") };
        let numbered = (2..).map(|number| format!("{base}{number}"));
        let mut others = [base.clone()].into_iter().chain(numbered).filter(|name| !words.has(name));
        names[value] = match name {
            _ if name == "self" => Some(this.clone()),
            _ if is_taken(name) || draft.is_invented(value) && free.contains(name) => {
                others.find(|name| !is_taken(name))
            }
            _ => Some(name.clone()),
        };
    }
    names.iter().flatten().map(|name| spelled(name, Span::call_site())).collect()
}

impl Scopes<'_> {
    fn mention(&mut self, value: VarId) {
        for &other in self.scope.iter().rev().take_while(|&&other| other != value) {
            if self.values[other].name == self.values[value].name {
                self.rivals[value].insert(other);
                self.rivals[other].insert(value);
            }
        }
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.scope.len();
        visit(self);
        self.scope.truncate(outer);
    }
}

impl VisitMut for Scopes<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Some(value) = code::value_of(expr) {
            return self.mention(value);
        }
        self.free.extend(marks::ident_of(expr).map(Ident::to_string));
        match expr {
            Expr::Let(e) => {
                self.visit_expr_mut(&mut e.expr);
                self.visit_pat_mut(&mut e.pat);
            }
            Expr::If(e) => {
                self.scoped(|this| {
                    this.visit_expr_mut(&mut e.cond);
                    this.visit_block_mut(&mut e.then_branch);
                });
                e.else_branch.iter_mut().for_each(|(_, other)| self.visit_expr_mut(other));
            }
            Expr::ForLoop(e) => self.scoped(|this| {
                this.visit_expr_mut(&mut e.expr);
                this.visit_pat_mut(&mut e.pat);
                this.visit_block_mut(&mut e.body);
            }),
            // The pattern of one branch of a `select!` hides nothing from the next.
            Expr::Call(e) if matches!(Mark::of(&e.func), Some(Mark::Macro(_))) => {
                let outer = self.scope.len();
                for argument in &mut e.args {
                    if matches!(argument, Expr::Let(_)) {
                        self.scope.truncate(outer);
                    }
                    self.visit_expr_mut(argument);
                }
                self.scope.truncate(outer);
            }
            Expr::Binary(e) => visit_mut::visit_expr_binary_mut(self, e),
            _ => self.scoped(|this| visit_mut::visit_expr_mut(this, expr)),
        }
    }

    fn visit_stmt_mut(&mut self, stmt: &mut syn::Stmt) {
        // A remark on a scope is no reason to rename a variable.
        if code::ended(stmt).is_none() {
            visit_mut::visit_stmt_mut(self, stmt);
        }
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        local.init.iter_mut().for_each(|init| self.visit_local_init_mut(init));
        self.visit_pat_mut(&mut local.pat);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.scoped(|this| visit_mut::visit_block_mut(this, block));
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.scoped(|this| visit_mut::visit_arm_mut(this, arm));
    }

    fn visit_pat_mut(&mut self, pat: &mut Pat) {
        if let Pat::Ident(binding) = pat {
            self.scope.extend(crate::ir::patterns::var_of(binding));
        }
        visit_mut::visit_pat_mut(self, pat);
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
