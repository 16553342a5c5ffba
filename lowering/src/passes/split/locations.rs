//! Keeps the user's line and column on an operator, an index and a `?`, for panics and for
//! `#[track_caller]`.
//!
//! rustc locates such an expression by its two ends. If the attribute wrote either of them, the
//! location is that of the attribute. So each end gets parentheses that lie at the user's first token.
//!
//! ```text
//! total /= f().await   =>   await f(); (total) /= (output)
//! ```

use crate::ir::Stmt;
use crate::ir::body::Body;
use crate::ir::marks::{self, Mark, take};
use crate::ir::places::{self, Usage, is_lazy, is_place, operands};
use proc_macro2::{Ident, Span};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Expr, UnOp};

fn first_token(expr: &Expr) -> Span {
    match expr {
        Expr::Assign(syn::ExprAssign { left: first, .. })
        | Expr::Await(syn::ExprAwait { base: first, .. })
        | Expr::Binary(syn::ExprBinary { left: first, .. })
        | Expr::Call(syn::ExprCall { func: first, .. })
        | Expr::Cast(syn::ExprCast { expr: first, .. })
        | Expr::Field(syn::ExprField { base: first, .. })
        | Expr::Index(syn::ExprIndex { expr: first, .. })
        | Expr::MethodCall(syn::ExprMethodCall { receiver: first, .. })
        | Expr::Try(syn::ExprTry { expr: first, .. }) => first_token(first),
        Expr::Paren(e) => e.paren_token.span.open(),
        _ => expr
            .to_token_stream()
            .into_iter()
            .next()
            .map_or_else(Span::call_site, |token| token.span()),
    }
}

/// The runtime's path, as if the user had written it at `span`.
pub fn runtime_at(body: &Body, path: &str, span: Span) -> Expr {
    let mut path = body.runtime(path);
    if let Expr::Path(e) = &mut path {
        let segments = e.path.segments.iter_mut();
        segments.for_each(|segment| segment.ident = Ident::new(&segment.ident.to_string(), span));
    }
    path
}

/// Visits what the function and its closures evaluate. A macro of which nothing is known may match
/// on the tokens of its input, so that is left as it is.
fn each(body: &Body, visit: impl Fn(&mut Expr)) -> impl FnMut(&mut Expr) -> bool {
    move |expr| {
        visit(expr);
        !matches!(Mark::of(expr), Some(Mark::Macro(id) | Mark::AwaitingMacro(id)) if body.macros[id].foreign)
    }
}

/// Moves each operator to the first token of its expression, as splitting keeps only the operator.
pub fn remember(block: &mut syn::Block, body: &Body) {
    let visit = |expr: &mut Expr| match expr {
        Expr::Binary(e) => {
            let (start, operator) = (first_token(&e.left), e.op.to_token_stream());
            let moved = operator.into_iter().map(|mut token| (token.set_span(start), token).1);
            e.op = syn::parse2(moved.collect()).expect("it is the same operator");
        }
        Expr::Index(e) => {
            // The brackets locate a call of `Index`, and so stay where they are.
            let start = first_token(&e.expr);
            locate(&mut e.expr, Usage::Borrow, start, body);
        }
        Expr::Try(e) => e.question_token.span = first_token(&e.expr),
        _ => {}
    };
    marks::Descend(&mut each(body, visit)).visit_block_mut(block);
}

/// Puts the parentheses in.
pub fn restore(stmts: &mut [Stmt], body: &Body) {
    let visit = |expr: &mut Expr| {
        let Some(start) = operator(expr) else { return };
        operands(expr, body).into_iter().for_each(|(end, usage)| locate(end, usage, start, body));
    };
    for stmt in stmts {
        let (exprs, lists) = stmt.parts();
        exprs.into_iter().for_each(|expr| marks::descend(expr, &mut each(body, visit)));
        lists.into_iter().for_each(|list| restore(list, body));
    }
}

/// Where the operator is, if the expression is one that may panic or call a function.
fn operator(expr: &Expr) -> Option<Span> {
    match expr {
        Expr::Binary(e) if !is_lazy(e.op) => Some(e.op.span()),
        Expr::Unary(e) if !matches!(e.op, UnOp::Deref(_)) => Some(e.op.span()),
        Expr::Try(e) => Some(e.question_token.span),
        _ => None,
    }
}

fn locate(end: &mut Expr, usage: Usage, start: Span, body: &Body) {
    let is_written = matches!(end, Expr::Lit(_) | Expr::Path(_)) && Mark::of(end).is_none();
    if is_written || operator(end).is_some() {
        return;
    }
    let is_variable = Mark::of(places::root(end)).is_some();
    *end = if usage == Usage::Value && is_variable && is_place(end) && !places::steps(end).1 {
        // Emitting replaces all of a place that is read, with its parentheses.
        marks::call(runtime_at(body, "identity", start), [take(end)], start)
    } else {
        marks::paren_at(take(end), start)
    };
}
