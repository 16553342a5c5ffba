//! Writes the statements of an arm as Rust, without those that only serve the slot form.

use super::Builder;
use super::expressions::{self, asks_order};
use crate::ir::graph::text::is_made_up;
use crate::ir::graph::{Origin, code};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark};
use crate::ir::patterns::{bindings, guarded, only_name};
use crate::ir::{Dest, Entry, MatchArm, Stmt};
use crate::passes::flow::{Fact, How};
use proc_macro2::Span;
use quote::ToTokens;
use syn::visit_mut::VisitMut;
use syn::{Expr, Pat, parse_quote};

type List = Vec<syn::Stmt>;

fn is_unit(expr: &Expr) -> bool {
    matches!(expr, Expr::Tuple(tuple) if tuple.elems.is_empty())
}

/// Whether a statement is a `let () = value;` that only helps inference.
fn is_unit_let(stmt: &Stmt) -> bool {
    let Stmt::Let { pat, .. } = stmt else { return false };
    matches!(&**pat, Pat::Tuple(unit) if unit.elems.is_empty() && is_made_up(unit.paren_token.span.join()))
}

fn bound_by(pat: &mut Pat) -> Vec<VarId> {
    bindings(guarded(pat).0).into_iter().map(|binding| binding.var).collect()
}

fn branch(condition: Expr, then: List, mut otherwise: List) -> Expr {
    let otherwise = match &mut otherwise[..] {
        [] => None,
        [syn::Stmt::Expr(nested @ Expr::If(_), _)] => Some(marks::take(nested)),
        _ => Some(marks::block(marks::braces(otherwise))),
    };
    Expr::If(syn::ExprIf {
        attrs: Vec::new(),
        if_token: Default::default(),
        cond: Box::new(condition),
        then_branch: marks::braces(then),
        else_branch: otherwise.map(|otherwise| (Default::default(), Box::new(otherwise))),
    })
}

impl Builder<'_> {
    /// Writes a scope, which starts with the values that a pattern has `bound`.
    pub fn list(&mut self, stmts: Vec<Stmt>, bound: Vec<VarId>) -> List {
        let (outer, mut out) = (self.scope.clone(), Vec::new());
        self.scope.extend(bound);
        for stmt in stmts {
            if code::diverges(&out[out.len().saturating_sub(1)..]) {
                break;
            }
            self.statement(stmt, &mut out);
        }
        let own = self.scope.iter().copied().filter(|value| !outer.contains(value)).collect();
        if !code::diverges(&out) {
            out.extend(self.end(own));
        }
        self.scope = outer;
        out
    }

    /// The end of the scope of those values that this arm may have left with something to drop.
    pub fn end(&self, mut values: Vec<VarId>) -> Option<syn::Stmt> {
        values.retain(|&value| {
            let is_moved = self.uses[value].iter().any(|site| {
                let takes_all = matches!(site.how, How::Move | How::MatchAll);
                site.arm == self.arm && site.last && site.path.is_empty() && takes_all
            });
            let value = &self.graph.values[value];
            let is_named =
                matches!(value.origin, Origin::Variable | Origin::Temporary | Origin::Pinned);
            is_named && !value.is_reference && !is_moved
        });
        values.reverse();
        code::scope_end(values)
    }

    /// Rewrites an expression, after adding to `out` what must come before it.
    fn value(&mut self, mut expr: Expr, out: &mut List) -> Expr {
        self.visit_expr_mut(&mut expr);
        out.append(&mut self.pending);
        expr
    }

    /// Writes an expression as a statement. The braces of a branch that has no await are those of
    /// the list that it is written to, so they go.
    fn run(&mut self, mut expr: Expr, out: &mut List) {
        let value = match &mut expr {
            Expr::Assign(e) if is_made_up(e.eq_token.span) => &mut *e.right,
            Expr::Return(syn::ExprReturn { return_token, expr: Some(value), .. })
                if is_made_up(return_token.span) =>
            {
                value
            }
            other => other,
        };
        let is_branch = std::mem::take(&mut self.starts_branch);
        let Expr::Block(syn::ExprBlock { label: None, block, .. }) = value else {
            return self.write(marks::statement(expr), out);
        };
        if !is_branch || is_made_up(block.brace_token.span.join()) {
            return self.write(marks::statement(expr), out);
        }
        let mut stmts = std::mem::take(&mut block.stmts);
        *value = match stmts.pop_if(|last| matches!(last, syn::Stmt::Expr(_, None))) {
            Some(syn::Stmt::Expr(tail, _)) => tail,
            _ => marks::tuple([]),
        };
        let value = Some(value).filter(|value| marks::diverges(value)).map(marks::take);
        stmts.into_iter().for_each(|stmt| self.write(stmt, out));
        if !code::diverges(out) {
            self.write(marks::statement(value.unwrap_or(expr)), out);
        }
    }

    /// Writes the statements of one branch of an `if` or a `match`.
    fn branch(&mut self, stmts: Vec<Stmt>, bound: Vec<VarId>) -> List {
        let first = stmts.iter().find(|stmt| !matches!(stmt, Stmt::End(..)));
        self.starts_branch = matches!(first, Some(Stmt::Run(_))) || first.is_some_and(is_unit_let);
        self.list(stmts, bound)
    }

    fn statement(&mut self, stmt: Stmt, out: &mut List) {
        let is_inference = is_unit_let(&stmt);
        match stmt {
            Stmt::Declare(value) => self.scope.push(value),
            Stmt::Reopen(value) => {
                let flow = &self.analysis.flow;
                let is_full = flow.may(Fact::Full, value, flow.entries[self.arm].0);
                self.scope.extend(is_full.then_some(value));
            }
            Stmt::Let { value, .. } if is_inference => self.run(*value, out),
            Stmt::Let { pat, value, otherwise } => self.local(*pat, *value, otherwise, out),
            Stmt::Run(expr) | Stmt::Tail(Dest::Discard | Dest::Unit, Some(expr)) => {
                self.run(*expr, out)
            }
            Stmt::Tail(Dest::Discard | Dest::Unit, None) => {}
            Stmt::Tail(_, Some(expr)) if marks::diverges(&expr) => self.run(*expr, out),
            Stmt::Tail(Dest::Var(value), expr) => {
                let expr = expr.map_or_else(|| marks::tuple([]), |expr| *expr);
                self.run(marks::assign(code::place(value), expr), out);
            }
            Stmt::Tail(Dest::Return, expr) => {
                let (attrs, return_token) = (Vec::new(), Default::default());
                self.run(Expr::Return(syn::ExprReturn { attrs, return_token, expr }), out);
            }
            Stmt::Use(item) => {
                let text = item.to_token_stream().to_string();
                if self.graph.items.iter().all(|known| known.to_token_stream().to_string() != text)
                {
                    self.graph.items.push(*item);
                }
            }
            Stmt::End(values, _) => {
                let ended = values.iter().copied().filter(|value| self.scope.contains(value));
                out.extend(self.end(ended.collect()));
                self.scope.retain(|value| !values.contains(value));
            }
            Stmt::Block(_, body) => out.extend(self.list(body, Vec::new())),
            Stmt::If { condition, then, otherwise }
                if asks_order(&condition) && !matches!(otherwise.last(), Some(Stmt::Goto(..))) =>
            {
                out.extend(self.list(then, Vec::new()));
            }
            Stmt::If { condition, then, otherwise } => {
                let condition = self.value(*condition, out);
                let [then, otherwise] = [then, otherwise].map(|list| self.branch(list, Vec::new()));
                let test = self.assertion(branch(condition, then, otherwise));
                out.push(marks::statement(test));
            }
            Stmt::Match { scrutinee, arms } => self.matching(*scrutinee, arms, out),
            Stmt::Labelled(label, body) => {
                self.labels.push((label.clone(), self.scope.len()));
                let body = self.list(body, Vec::new());
                self.labels.pop();
                out.push(code::labelled(label, body));
            }
            Stmt::Await(point, future) => {
                let is_macro = matches!(Mark::of(&future), Some(Mark::AwaitingMacro(_)));
                let mut future = self.value(*future, out);
                if is_macro {
                    self.awaited_select(point, &future);
                    future = parse_quote!(async { #future });
                }
                out.push(code::goto(self.state(Entry::Point(point)), Some(future)));
            }
            Stmt::Goto(entry, _) => out.push(code::goto(self.state(entry), None)),
            Stmt::Unreachable => {
                out.push(marks::statement(Mark::Never.around([], Span::call_site())))
            }
            // The rest is for the type checker and the slots.
            _ => {}
        }
    }

    fn local(&mut self, mut pat: Pat, value: Expr, otherwise: Option<Vec<Stmt>>, out: &mut List) {
        let Some(otherwise) = otherwise else {
            return self.write(syn::Stmt::Local(marks::local(pat, value)), out);
        };
        let bound = bound_by(&mut pat);
        let mut local = marks::local(pat, self.value(value, out));
        let otherwise = marks::block(marks::braces(self.branch(otherwise, Vec::new())));
        if let Some(init) = &mut local.init {
            init.diverge = Some((Default::default(), Box::new(otherwise)));
        }
        out.push(syn::Stmt::Local(local));
        self.scope.extend(bound);
    }

    fn matching(&mut self, scrutinee: Expr, mut arms: Vec<MatchArm>, out: &mut List) {
        if is_unit(&scrutinee) && arms.len() == 1 {
            return out.extend(self.list(arms.swap_remove(0).body, Vec::new()));
        }
        let scrutinee = self.value(scrutinee, out);
        let mut test: syn::ExprMatch = parse_quote!(match () {});
        for MatchArm { mut pat, body } in arms {
            let body = self.branch(body, bound_by(&mut pat));
            self.visit_pat_mut(&mut pat);
            test.arms.push(syn::Arm {
                attrs: Vec::new(),
                pat,
                fat_arrow_token: Default::default(),
                body: Box::new(marks::block(marks::braces(body))),
                comma: None,
            });
        }
        *test.expr = scrutinee;
        self.name_branches(&mut test);
        if let [syn::Arm { pat: Pat::Wild(_), body, .. }, _] = &mut test.arms[..]
            && let (Expr::Block(body), true) = (&mut **body, code::value_of(&test.expr).is_some())
        {
            return out.append(&mut body.block.stmts);
        }
        out.push(marks::statement(as_if_let(test)));
    }

    /// Rewrites a statement that holds no await, and adds what is left of it to `out`.
    pub fn write(&mut self, mut stmt: syn::Stmt, out: &mut List) {
        if self.takes_back(&mut stmt) {
            return out.append(&mut self.pending);
        }
        self.visit_stmt_mut(&mut stmt);
        out.append(&mut self.pending);
        if let Some((to, from)) = code::definition(&mut stmt)
            && let Some(select) = code::value_of(from).and_then(|from| self.awaited.remove(&from))
        {
            self.awaited.insert(to, select);
        }
        match stmt {
            syn::Stmt::Expr(Expr::Block(e), semi)
                if e.label.is_none()
                    && is_made_up(e.block.brace_token.span.join())
                    && (semi.is_some() || code::diverges(&e.block.stmts)) =>
            {
                out.extend(e.block.stmts.into_iter().map(|stmt| match stmt {
                    syn::Stmt::Expr(expr, None) => marks::statement(expr),
                    other => other,
                }));
            }
            syn::Stmt::Expr(expr, Some(_)) if is_unit(&expr) => {}
            syn::Stmt::Local(mut local) => {
                self.scope.extend(bound_by(&mut local.pat));
                out.push(syn::Stmt::Local(local));
            }
            other => out.push(other),
        }
    }

    /// Leaves out a statement that is only there for the slot form, and keeps what it evaluates for
    /// the place where that is used.
    fn takes_back(&mut self, stmt: &mut syn::Stmt) -> bool {
        let is_prepared = |expr: &mut Expr| {
            let prepares = |part: &Expr| {
                Mark::of(part) == Some(Mark::Bind)
                    || matches!(part, Expr::If(e) if asks_order(&e.cond))
            };
            let mut found = false;
            marks::descend(expr, &mut |part| {
                found |= prepares(part);
                matches!(part, Expr::Call(_))
                    || matches!(part, Expr::MethodCall(e) if matches!(Mark::of(&e.receiver), Some(Mark::Type(_))))
            });
            found
        };
        let (value, expr) = match stmt {
            syn::Stmt::Expr(Expr::Verbatim(_), _) => return true,
            syn::Stmt::Item(syn::Item::Use(item)) => return is_made_up(item.use_token.span),
            // A method that is bound to its receiver ahead of its arguments, or the left side of `+=`.
            syn::Stmt::Local(syn::Local { pat, init: Some(init), .. }) => {
                if !is_prepared(&mut init.expr) {
                    return false;
                }
                (only_name(pat), &mut init.expr)
            }
            syn::Stmt::Expr(Expr::Assign(fill), _) => {
                let value = self.variable(&fill.left);
                if !value.is_some_and(|value| self.graph.values[value].origin == Origin::Implicit)
                    && !is_prepared(&mut fill.right)
                {
                    return false;
                }
                (value, &mut fill.right)
            }
            _ => return false,
        };
        let Some(value) = value else { return false };
        self.visit_expr_mut(expr);
        let origin = &mut self.graph.values[value].origin;
        if *origin != Origin::Implicit {
            *origin = Origin::Bookkeeping;
        }
        self.folded.insert(value, marks::take(expr));
        true
    }
}

/// A `match` as the `if let` that it was written as, if the lowering made up its second arm.
fn as_if_let(mut test: syn::ExprMatch) -> Expr {
    let is_rest = |pat: &Pat| match pat {
        Pat::Wild(rest) => is_made_up(rest.underscore_token.span),
        Pat::Path(rest) => rest.path.segments.iter().all(|name| is_made_up(name.ident.span())),
        _ => false,
    };
    match &mut test.arms[..] {
        [first, rest] if is_rest(&rest.pat) && !matches!(first.pat, Pat::Guard(_)) => {
            let [then, otherwise] =
                [&mut first.body, &mut rest.body].map(|body| match &mut **body {
                    Expr::Block(body) => std::mem::take(&mut body.block.stmts),
                    _ => Vec::new(),
                });
            branch(expressions::test(first.pat.clone(), *test.expr), then, otherwise)
        }
        _ => Expr::Match(test),
    }
}
