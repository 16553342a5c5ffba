//! Does without the invented values that a reader does not need.
//!
//! ```text
//! Ready(output); let first = output;          =>   Ready(first)
//! let operand = &name; ..; *operand == output  =>   ..; name == output
//! ```

use super::Draft;
use crate::ir::graph::text::is_made_up;
use crate::ir::graph::{Graph, Origin, code};
use crate::ir::ids::{StateId, Table, VarId};
use crate::ir::marks::{self, Mark, take};
use crate::ir::places;
use std::collections::{HashMap, HashSet};
use syn::visit_mut::VisitMut;
use syn::{Expr, Pat, Stmt, Type, UnOp};

pub fn draft(mut graph: Graph, output: &Type) -> Draft {
    if matches!(output, Type::Tuple(unit) if unit.elems.is_empty()) {
        each_list(&mut graph, &mut return_nothing);
    }
    let aliases = graph.values.ids().collect();
    let mut draft = Draft { graph, fields: Table::default(), aliases };
    draft.discard_unread();
    let folded = draft.merge();
    let mut named = HashSet::new();
    for state in draft.graph.states.iter_mut() {
        let mut rewrite = Rewrite { aliases: &draft.aliases, folded: &folded, named: &mut named };
        state.body.iter_mut().for_each(|stmt| rewrite.visit_stmt_mut(stmt));
    }
    draft.fields = draft.graph.states.ids().map(|id| Some(draft.held(id, &named))).collect();
    draft
}

fn each_list(graph: &mut Graph, visit: &mut impl FnMut(&mut Vec<Stmt>)) {
    graph.states.iter_mut().for_each(|state| code::each_list(&mut state.body, visit));
}

/// `return call();` as `call(); return;`
fn return_nothing(list: &mut Vec<Stmt>) {
    if let Some(Stmt::Expr(Expr::Return(last), Some(_))) = list.last_mut()
        && is_made_up(last.return_token.span)
        && let Some(value) = last.expr.take()
    {
        list.insert(list.len() - 1, marks::statement(*value));
    }
}

/// Whether it makes no difference when an expression is evaluated.
fn is_steady(expr: &mut Expr) -> bool {
    match expr {
        Expr::Reference(e) => {
            places::indices(&mut e.expr).is_empty()
                && matches!(places::root(&mut e.expr), Expr::Path(_) | Expr::Lit(_))
        }
        Expr::Path(_) => code::value_of(expr).is_none(),
        _ => matches!(expr, Expr::Lit(_)),
    }
}

impl Draft {
    fn is_operand(&self, value: VarId) -> bool {
        self.graph.values[value].origin == Origin::Operand
    }

    /// Removes the operands that are only there to be dropped, such as the value of a statement.
    fn discard_unread(&mut self) {
        let operands: Table<VarId, bool> = self.aliases.ids().map(|v| self.is_operand(v)).collect();
        let operand = |expr: &Expr| code::value_of(expr).filter(|&value| operands[value]);
        let mut unread = HashSet::new();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            each_list(&mut self.graph, &mut |list| {
                list.retain_mut(|stmt| {
                    if let Some((value, expr)) = code::definition(stmt)
                        && unread.contains(&value)
                    {
                        *stmt = marks::statement(take(expr));
                    }
                    let Stmt::Expr(expr, Some(_)) = stmt else { return true };
                    changed |= operand(expr).is_some_and(|value| unread.insert(value));
                    operand(expr).is_none() && !matches!(expr, Expr::Tuple(e) if e.elems.is_empty())
                });
            });
        }
    }

    /// Removes the statements that only hand a value on under another name, and returns the
    /// expressions that can be written where they are used.
    fn merge(&mut self) -> HashMap<VarId, Expr> {
        let Self { graph: Graph { states, values, .. }, aliases, .. } = self;
        let together: Vec<HashSet<VarId>> = (states.iter())
            .map(|state| state.held.iter().filter(|h| !h.is_gone()).map(|h| h.value).collect())
            .collect();
        let (mut folded, mut definitions) = (HashMap::new(), values.map(|_| 0));
        for state in states.iter_mut() {
            code::each_list(&mut state.body, &mut |list| {
                list.iter_mut()
                    .filter_map(code::definition)
                    .for_each(|(to, _)| definitions[to] += 1);
            });
        }
        let mut renamed = Vec::new();
        let mut merge = |stmt: &mut Stmt| {
            let is_let = matches!(stmt, Stmt::Local(local) if !matches!(local.pat, Pat::Type(_)));
            let (to, expr) = code::definition(stmt)?;
            let (is_operand, from) =
                (|v: VarId| values[v].origin == Origin::Operand, code::value_of(expr));
            let is_only = definitions[to] == 1;
            match from {
                Some(from) if is_only && is_operand(to) && !is_operand(from) => {
                    let is_copy =
                        together.iter().any(|all| all.contains(&from) && all.contains(&to));
                    (!values[from].mutable || !is_copy).then(|| aliases[to] = from)
                }
                Some(from) if is_operand(from) && aliases[from] == from => {
                    let is_new = is_let || values[to].origin != Origin::Variable;
                    let is_merged = is_new && !folded.contains_key(&from);
                    renamed.extend(
                        (is_merged && is_only && values[to].origin != Origin::Variable)
                            .then_some((to, from)),
                    );
                    is_merged.then(|| aliases[from] = to)
                }
                None if is_only && is_operand(to) && is_steady(expr) => {
                    let lender = code::values_in(expr).pop();
                    folded.insert(to, take(expr));
                    aliases[to] = lender.unwrap_or(to);
                    Some(())
                }
                _ => None,
            }
        };
        for state in states.iter_mut() {
            code::each_list(&mut state.body, &mut |list| list.retain_mut(|s| merge(s).is_none()));
        }
        for (to, from) in renamed {
            if matches!(values[to].origin, Origin::Operand | Origin::Winner(_)) {
                values[to].name = values[from].name.clone();
            }
        }
        for value in aliases.ids() {
            while aliases[aliases[value]] != aliases[value] {
                aliases[value] = aliases[aliases[value]];
            }
        }
        folded
    }

    /// The fields of a state: what it holds, as far as the code has a name for it.
    fn held(&self, state: StateId, named: &HashSet<VarId>) -> Vec<VarId> {
        let state = &self.graph.states[state];
        let mut fields = Vec::new();
        for (index, held) in state.held.iter().enumerate().filter(|(_, held)| !held.is_gone()) {
            let value = self.aliases[held.value];
            let is_field = match self.graph.values[value].origin {
                Origin::Variable | Origin::Argument => true,
                Origin::Future => index == 0 && state.awaits.is_some(),
                _ => named.contains(&value),
            };
            fields.retain(|&field| field != value);
            fields.extend(is_field.then_some(value));
        }
        fields
    }
}

struct Rewrite<'a> {
    aliases: &'a Table<VarId, VarId>,
    folded: &'a HashMap<VarId, Expr>,
    /// The values that the code names.
    named: &'a mut HashSet<VarId>,
}

impl VisitMut for Rewrite<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let folded = |expr: &Expr| self.folded.get(&code::value_of(expr)?).cloned();
        if let Expr::Unary(e) = expr
            && matches!(e.op, UnOp::Deref(_))
            && let Some(Expr::Reference(borrow)) = folded(&e.expr)
        {
            *expr = *borrow.expr;
        } else if let Some(whole) = folded(expr) {
            // The lowering reborrows a `&mut`, as the call would have.
            *expr = match whole {
                Expr::Reference(mut e)
                    if is_made_up(e.and_token.span) && e.mutability.is_some() =>
                {
                    take(places::root(&mut e.expr))
                }
                other => other,
            };
        }
        syn::visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_ident_mut(&mut self, ident: &mut syn::Ident) {
        if let Some(Mark::Var(value)) = Mark::read(ident) {
            *ident = Mark::Var(self.aliases[value]).ident(ident.span());
            self.named.insert(self.aliases[value]);
        }
    }
}
