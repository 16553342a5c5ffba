//! Finds the borrows that one held value evidently keeps of another.

use super::Surroundings;
use crate::ir::graph::text::{is_made_up, text};
use crate::ir::graph::{Evidence, Graph, Loan, Origin, Value, code};
use crate::ir::ids::{StateId, Table, VarId};
use crate::ir::marks::{self};
use crate::ir::model::Reason;
use crate::ir::places::{self, Step};
use std::collections::{HashMap, HashSet};
use syn::spanned::Spanned;
use syn::{Expr, Lit, Type};

struct Finder<'a> {
    values: &'a Table<VarId, Value>,
    plain_functions: &'a HashSet<String>,
    /// The values that may lie outside the machine.
    outside: Vec<VarId>,
    /// The values whose type evidently has no `Deref`.
    flat: HashSet<VarId>,
    /// By holder, what it borrows.
    loans: HashMap<VarId, Vec<(VarId, Loan)>>,
}

/// `is_live` says whether a value is used after a state.
pub fn add(
    graph: &mut Graph,
    surroundings: &Surroundings,
    is_live: impl Fn(VarId, StateId) -> bool,
) {
    let Graph { states, values, .. } = graph;
    let futures: Table<StateId, _> =
        states.iter().map(|state| Some(state.held.first()?.value)).collect();
    let flat = values.ids().filter(|&id| values[id].ty.as_ref().is_some_and(is_flat_type));
    let captures = states[StateId::START].held.iter().filter(|_| surroundings.may_borrow_captures);
    let (outside, plain_functions) =
        (captures.map(|held| held.value).collect(), surroundings.plain_functions);
    let mut finder =
        Finder { values, plain_functions, outside, flat: flat.collect(), loans: HashMap::new() };
    for state in states.iter_mut() {
        code::each_list(&mut state.body, &mut |list| {
            let flat = list.iter_mut().filter_map(code::definition).filter(|(_, e)| is_flat(e));
            finder.flat.extend(flat.map(|(value, _)| value));
        });
    }
    for are_futures in [false, true] {
        for state in states.iter_mut() {
            code::each_list(&mut state.body, &mut |list| {
                for stmt in list {
                    let future = code::jump_of(stmt).and_then(|jump| futures[code::target(jump)?]);
                    if let (Some(future), syn::Stmt::Expr(Expr::Break(jump), _)) =
                        (future, &mut *stmt)
                        && let Some(expr) = jump.expr.as_mut().filter(|_| are_futures)
                    {
                        finder.future(future, expr);
                    } else if let Some((holder, expr)) = code::definition(stmt)
                        && !are_futures
                    {
                        finder.variable(holder, expr);
                    }
                }
            });
        }
    }
    for (id, state) in states.iter_mut().enumerate().skip(1) {
        let holders = state.held.iter().filter(|held| {
            held.reasons.contains(&Reason::Awaited) || is_live(held.value, StateId(id))
        });
        let loans: Vec<_> = holders.filter_map(|held| finder.loans.get(&held.value)).collect();
        for held in &mut state.held {
            let own = loans.iter().copied().flatten().filter(|(value, _)| *value == held.value);
            held.loans = own.map(|&(_, loan)| loan).collect();
            let Some(loan) = held.loans.iter().max_by_key(|loan| loan.evidence) else { continue };
            if loan.evidence == Evidence::Mentioned {
                continue;
            }
            let place = if is_made_up(loan.by) { values[held.value].span } else { loan.by };
            let by = match text(loan.by) {
                _ if values[held.value].origin == Origin::Pinned => "pin!".to_owned(),
                Some(by) => by,
                None => format!("&{}", text(values[loan.holder].span).unwrap_or_default()),
            };
            let is_unspelt = is_made_up(loan.by) && values[loan.holder].origin == Origin::Operand;
            let line = if is_unspelt { values[loan.holder].span } else { place }.start().line;
            held.reasons.retain(|reason| !matches!(reason, Reason::Borrowed { .. }));
            let at = usize::from(held.reasons.first() == Some(&Reason::UsedLater));
            held.reasons.insert(at, Reason::Borrowed { by, line, surely: true });
        }
    }
}

pub fn is_primitive(ty: &Type) -> bool {
    matches!(ty, Type::Path(ty) if places::scalars().any(|name| ty.path.is_ident(name)))
}

fn is_flat_type(ty: &Type) -> bool {
    matches!(ty, Type::Array(_) | Type::Tuple(_)) || is_primitive(ty)
}

fn is_flat(expr: &Expr) -> bool {
    match expr {
        Expr::Array(_) | Expr::Repeat(_) | Expr::Tuple(_) => true,
        Expr::Lit(e) => matches!(e.lit, Lit::Int(_) | Lit::Float(_) | Lit::Bool(_) | Lit::Char(_)),
        _ => false,
    }
}

fn arguments(expr: &mut Expr) -> Vec<&mut Expr> {
    match expr {
        Expr::Call(call) if marks::Mark::of(&call.func).is_none() => call.args.iter_mut().collect(),
        Expr::MethodCall(call) => call.args.iter_mut().collect(),
        _ => Vec::new(),
    }
}

impl Finder<'_> {
    fn variable(&mut self, holder: VarId, expr: &mut Expr) {
        let Value { mutable, ty, origin, .. } = &self.values[holder];
        if let [argument] = &mut arguments(expr)[..]
            && let Expr::Reference(borrow) = argument
            && code::value_of(&borrow.expr).is_some_and(|v| self.values[v].origin == Origin::Pinned)
        {
            return self.lend(holder, argument, false);
        }
        // An operand is coerced where it is used, unless it is only the place that a macro reads.
        let is_written = matches!(expr, Expr::Reference(e) if !is_made_up(e.and_token.span));
        if !mutable {
            self.lend(holder, expr, ty.is_some() || *origin != Origin::Variable && is_written);
        }
    }

    fn future(&mut self, future: VarId, expr: &mut Expr) {
        *expr = marks::without_parentheses(marks::take(expr));
        self.lend(future, expr, false);
        let callee = match &*expr {
            Expr::MethodCall(call) => Some(&call.method),
            Expr::Call(call) => match &*call.func {
                Expr::Path(callee) => callee.path.segments.last().map(|last| &last.ident),
                _ => None,
            },
            _ => None,
        };
        // An `async fn` keeps its arguments, and another function need not.
        if callee
            .is_some_and(|name| !self.plain_functions.contains(&crate::syntax::tokens::unraw(name)))
        {
            arguments(expr).into_iter().for_each(|argument| self.lend(future, argument, true));
        }
        marks::descend(expr, &mut |part| {
            if let Some((value, _)) = self.borrow(part, true) {
                self.push(future, value, part.span(), Evidence::Mentioned);
            }
            !matches!(part, Expr::Closure(_))
        });
    }

    /// Records what `holder` borrows by taking the value of `expr`, which may be `coerced` first.
    fn lend(&mut self, holder: VarId, expr: &mut Expr, coerced: bool) {
        if let Some((value, evidence)) = self.borrow(expr, coerced) {
            self.push(holder, value, expr.span(), evidence);
        } else if let Some(given) = code::value_of(expr) {
            for (value, loan) in self.loans.get(&given).cloned().unwrap_or_default() {
                let may_deref = coerced && !self.flat.contains(&value);
                let most = if may_deref { Evidence::Kept } else { Evidence::Address };
                self.push(holder, value, loan.by, loan.evidence.min(most));
            }
        }
    }

    /// The value that `&place` borrows from, unless the place evidently lies outside it.
    fn borrow(&self, expr: &mut Expr, coerced: bool) -> Option<(VarId, Evidence)> {
        let Expr::Reference(syn::ExprReference { expr: place, .. }) = expr else { return None };
        let value = code::value_of(places::root(place))?;
        let (steps, indices) = (places::steps(place).0, places::indices(place).len());
        let (is_whole, declared) = (steps.is_empty() && indices == 0, &self.values[value]);
        if declared.is_reference && (coerced || !is_whole) {
            return None;
        }
        // An element may be a `String` or a `Vec` in its turn, but a range of them is a slice.
        let is_slice = matches!(&**place, Expr::Index(e) if matches!(*e.index, Expr::Range(_)));
        let is_inside = is_whole
            || indices == 1
                && steps.is_empty()
                && matches!(**place, Expr::Index(_))
                && (is_slice || !coerced);
        let evidence = match () {
            () if self.outside.contains(&value) => Evidence::Kept,
            () if is_whole && (!coerced || declared.origin == Origin::Pinned) => Evidence::Address,
            () if is_inside && self.flat.contains(&value) => Evidence::Address,
            () if steps.contains(&Step::Deref) => Evidence::Mentioned,
            () => Evidence::Kept,
        };
        Some((value, evidence))
    }

    fn push(&mut self, holder: VarId, value: VarId, by: proc_macro2::Span, evidence: Evidence) {
        self.loans.entry(holder).or_default().push((value, Loan { holder, by, evidence }));
    }
}
