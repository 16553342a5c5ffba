//! Shortens each arm, gives each jump the fields of its state, and declares what is assigned.
//!
//! ```text
//! if cached { value = 1; } else { goto Fetch; } goto Log;
//!   =>   if cached { let value = 1; goto Log { value }; } else { goto Fetch; }
//! ```

use super::Draft;
use super::joins::{branches, has_goto, is_short};
use crate::ir::graph::code;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, take};
use crate::ir::patterns::bindings;
use proc_macro2::Span;
use std::collections::BTreeSet;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Lit, Pat, Stmt, parse_quote};

pub fn tidy(draft: &mut Draft) {
    for id in draft.order() {
        let mut body = std::mem::take(&mut draft.graph.states[id].body);
        code::each_list(&mut body, &mut |list| draft.pass_fields(list));
        sink(&mut body);
        code::each_list(&mut body, &mut |list| {
            draft.use_at_once(list);
            trim_scope_ends(list);
        });
        let mut declared = Declared(draft.fields[id].iter().flatten().copied().collect());
        declared.0.extend(draft.output(id));
        let mut assigned = BTreeSet::new();
        body.iter_mut().for_each(|stmt| declared.visit_stmt_mut(stmt));
        code::descend(&mut body, &mut |part| {
            if let Expr::Assign(e) = part {
                assigned.extend(code::value_of(&e.left).filter(|v| !declared.0.contains(v)));
            }
            true
        });
        assigned.into_iter().for_each(|value| draft.declare(value, &mut body));
        draft.graph.states[id].body = body;
    }
}

/// Collects the values that patterns bind.
struct Declared(BTreeSet<VarId>);

impl VisitMut for Declared {
    fn visit_pat_mut(&mut self, pat: &mut Pat) {
        self.0.extend(bindings(pat).into_iter().map(|binding| binding.var));
        visit_mut::visit_pat_mut(self, pat);
    }
}

pub fn mentions(stmts: &mut [Stmt], value: VarId) -> usize {
    let mut count = 0;
    code::descend(stmts, &mut |part| {
        count += usize::from(code::value_of(part) == Some(value));
        true
    });
    count
}

/// Moves the short end of a list into the one branch before it that does not jump away.
fn sink(list: &mut Vec<Stmt>) {
    for index in (0..list.len().saturating_sub(1)).rev() {
        let mut rest = list.split_off(index + 1);
        if !code::diverges(&rest) || !is_short(&mut rest) {
            list.append(&mut rest);
            break;
        }
        let stmt = &mut list[index];
        if has_goto(stmt) && is_choice(stmt) {
            let mut whole = stmt.clone();
            add_else(&mut whole);
            let mut open = branches(&mut whole);
            open.retain(|branch| !code::diverges(branch));
            if let [only] = &mut open[..] {
                if let Some(Stmt::Expr(_, semi)) = only.last_mut() {
                    semi.get_or_insert_default();
                }
                only.append(&mut rest);
                *stmt = whole;
            }
        }
        list.append(&mut rest);
    }
    list.iter_mut().flat_map(branches).for_each(sink);
}

/// Whether a statement is an `if`, or a `match` whose arms are all plain blocks.
fn is_choice(stmt: &Stmt) -> bool {
    let is_block = |arm: &syn::Arm| matches!(&*arm.body, Expr::Block(e) if e.label.is_none());
    match stmt {
        Stmt::Expr(Expr::Match(e), _) => e.arms.iter().all(is_block),
        other => matches!(other, Stmt::Expr(Expr::If(_), _)),
    }
}

fn add_else(stmt: &mut Stmt) {
    let Stmt::Expr(expr, _) = stmt else { return };
    let mut last = expr;
    while let Expr::If(e) = last {
        last = &mut e.else_branch.get_or_insert_with(|| (Default::default(), parse_quote!({}))).1;
    }
}

/// A scope that ends just before a brace, or before the arm does, needs no remark.
fn trim_scope_ends(list: &mut Vec<Stmt>) {
    let mut kept: Vec<Stmt> = Vec::new();
    for mut stmt in std::mem::take(list) {
        let leaves = code::jump_of(&stmt).is_some_and(|jump| code::target(jump).is_some())
            || matches!(stmt, Stmt::Expr(Expr::Return(_), _));
        if let Some(earlier) = kept.last().and_then(code::ended) {
            if let Some(joined) =
                code::ended(&stmt).and_then(|v| code::scope_end([earlier, v].concat()))
            {
                stmt = joined;
                kept.pop();
            } else if leaves {
                kept.pop();
            }
        }
        kept.push(stmt);
    }
    kept.pop_if(|last| code::ended(last).is_some());
    *list = kept;
}

/// The part of a statement that is evaluated before anything with an effect, if it is `value`.
fn first_use(expr: &mut Expr, value: VarId) -> Option<&mut Expr> {
    if code::value_of(expr) == Some(value) {
        return Some(expr);
    }
    let parts: Vec<&mut Expr> = match expr {
        Expr::If(e) => vec![&mut e.cond],
        Expr::Let(e) => vec![&mut e.expr],
        Expr::Match(e) => vec![&mut e.expr],
        Expr::Try(e) => vec![&mut e.expr],
        Expr::Unary(e) => vec![&mut e.expr],
        Expr::Assign(e) => vec![&mut e.right],
        Expr::Return(e) => e.expr.as_deref_mut().into_iter().collect(),
        Expr::Call(e) if Mark::of(&e.func).is_none() => e.args.iter_mut().collect(),
        _ => Vec::new(),
    };
    let is_plain = |part: &Expr| matches!(part, Expr::Lit(_));
    first_use(parts.into_iter().find(|part| !is_plain(part))?, value)
}

impl Draft {
    /// From here on, the operand of a `goto` is a tuple of the fields of its state.
    fn pass_fields(&self, list: &mut [Stmt]) {
        for stmt in list {
            let Stmt::Expr(Expr::Break(jump), _) = stmt else { continue };
            let Some(state) = code::target(jump) else { continue };
            let mut fields: Vec<_> =
                self.fields[state].iter().flatten().map(|&v| code::place(v)).collect();
            if let Some((future, first)) = jump.expr.take().zip(fields.first_mut()) {
                *first = *future;
            }
            jump.expr = Some(Box::new(marks::tuple(fields)));
        }
    }

    /// `value = expr; use(value)` as `use(expr)`, and `if true { a } else { b }` as `a`.
    fn use_at_once(&self, list: &mut Vec<Stmt>) {
        for index in (0..list.len().saturating_sub(1)).rev() {
            let (stmt, rest) = list[index..].split_first_mut().expect("the index is in the list");
            let Some((value, expr)) = code::definition(stmt) else { continue };
            if !self.is_invented(value) || !code::diverges(rest) || mentions(rest, value) != 1 {
                continue;
            }
            let next = match &mut rest[0] {
                Stmt::Expr(next, _) => next,
                Stmt::Local(syn::Local { init: Some(init), .. }) => &mut init.expr,
                _ => continue,
            };
            let Some(used) = first_use(next, value) else { continue };
            *used = take(expr);
            list.remove(index);
            if let Stmt::Expr(Expr::If(e), _) = &mut list[index]
                && let Expr::Lit(syn::ExprLit { lit: Lit::Bool(holds), .. }) = &*e.cond
            {
                let chosen = match (holds.value, e.else_branch.take().map(|(_, other)| *other)) {
                    (true, _) => std::mem::take(&mut e.then_branch.stmts),
                    (false, Some(Expr::Block(other))) => other.block.stmts,
                    (false, other) => other.into_iter().map(marks::statement).collect(),
                };
                let end = if code::diverges(&chosen) { list.len() } else { index + 1 };
                list.splice(index..end, chosen);
            }
        }
    }

    /// Declares a value in the innermost list that has all its uses, by its first assignment if it can.
    fn declare(&self, value: VarId, list: &mut Vec<Stmt>) {
        let uses: Vec<usize> = list.chunks_mut(1).map(|stmt| mentions(stmt, value)).collect();
        let Some(first) = uses.iter().position(|&count| count > 0) else { return };
        let mut local = marks::local(self.binding(value), Expr::PLACEHOLDER);
        if let Some((_, expr)) = code::definition(&mut list[first]).filter(|(to, _)| *to == value) {
            list[first] = Stmt::Local(marks::local(local.pat, take(expr)));
            return;
        }
        let inside: usize =
            branches(&mut list[first]).into_iter().map(|b| mentions(b, value)).sum();
        if inside == uses.iter().sum() {
            return branches(&mut list[first]).into_iter().for_each(|b| self.declare(value, b));
        }
        local.init = None;
        list.insert(first, Stmt::Local(local));
    }

    pub fn binding(&self, value: VarId) -> Pat {
        let (name, declared) =
            (Mark::Var(value).ident(Span::call_site()), &self.graph.values[value]);
        let mutability = declared.mutable.then(syn::token::Mut::default);
        let pat = Pat::Ident(syn::PatIdent {
            attrs: Vec::new(),
            by_ref: None,
            mutability,
            ident: name,
            subpat: None,
        });
        match declared.ty.clone().filter(|_| !self.is_invented(value)) {
            Some(ty) => Pat::Type(syn::PatType {
                attrs: Vec::new(),
                pat: Box::new(pat),
                colon_token: Default::default(),
                ty: Box::new(ty),
            }),
            None => pat,
        }
    }
}
