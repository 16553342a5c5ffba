//! The notation of a state's body. It is Rust, with these additions:
//!
//! | Written as | Means |
//! |---|---|
//! | [`Mark::Var`] | A value. One that is assigned before it is read may have no `let`. |
//! | [`Mark::Macro`] | A macro call, with the expressions of its input as arguments. |
//! | [`Mark::Never`] | Control does not get past its arguments. |
//! | [`goto`] | The next state, and the future that it awaits. |
//! | [`scope_end`] | Values go out of scope. |
//!
//! A `goto`, and a `break` to the end of a [`labelled`] block, are always statements.

use crate::ir::ids::{StateId, VarId};
use crate::ir::marks::{self, Mark};
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprBreak, Lifetime, Stmt};

/// With its number, a hole in the input of a macro.
pub const HOLE: &str = "__hole";
/// A hole that leaves out the `let` of a test, or the braces of a block.
pub const BARE: &str = "__bare";
const STATE: &str = "__state";
const SCOPE_END: &str = "__scope_end";

pub fn goto(state: StateId, future: Option<Expr>) -> Stmt {
    let mut jump = marks::jump(&Lifetime::new(&format!("'{STATE}{}", state.0), Span::call_site()));
    if let Expr::Break(jump) = &mut jump {
        jump.expr = future.map(Box::new);
    }
    marks::statement(jump)
}

/// The state that a [`goto`] leads to.
pub fn target(jump: &ExprBreak) -> Option<StateId> {
    jump.label.as_ref()?.ident.to_string().strip_prefix(STATE)?.parse().ok().map(StateId)
}

pub fn jump_of(stmt: &Stmt) -> Option<&ExprBreak> {
    if let Stmt::Expr(Expr::Break(jump), _) = stmt { Some(jump) } else { None }
}

pub fn scope_end(values: Vec<VarId>) -> Option<Stmt> {
    let name = marks::path(Ident::new(SCOPE_END, Span::call_site()));
    let values = Some(values).filter(|values| !values.is_empty())?;
    Some(marks::statement(marks::call(name, values.into_iter().map(place), Span::call_site())))
}

/// The values of a [`scope_end`].
pub fn ended(stmt: &Stmt) -> Option<Vec<VarId>> {
    let Stmt::Expr(Expr::Call(call), _) = stmt else { return None };
    (marks::ident_of(&call.func)? == SCOPE_END)
        .then(|| call.args.iter().filter_map(value_of).collect())
}

/// A block that stands for a loop or a block of the user's, which has been cut.
pub fn labelled(label: Lifetime, stmts: Vec<Stmt>) -> Stmt {
    let label = Some(syn::Label { name: label, colon_token: Default::default() });
    let block = syn::ExprBlock { attrs: Vec::new(), label, block: marks::braces(stmts) };
    Stmt::Expr(Expr::Block(block), None)
}

pub fn place(value: VarId) -> Expr {
    Mark::Var(value).expr(Span::call_site())
}

pub fn value_of(expr: &Expr) -> Option<VarId> {
    if let Mark::Var(value) = Mark::of(expr)? { Some(value) } else { None }
}

/// `let value = expr;`
pub fn define(value: VarId, expr: Expr) -> Stmt {
    Stmt::Local(marks::local(marks::binding(Mark::Var(value).ident(Span::call_site())), expr))
}

/// The two sides of `let value = expr;` or `value = expr;`.
pub fn definition(stmt: &mut Stmt) -> Option<(VarId, &mut Expr)> {
    match stmt {
        Stmt::Local(syn::Local { pat, init: Some(init), .. }) if init.diverge.is_none() => {
            Some((crate::ir::patterns::only_name(pat)?, &mut init.expr))
        }
        Stmt::Expr(Expr::Assign(e), _) => Some((value_of(&e.left)?, &mut e.right)),
        _ => None,
    }
}

/// Whether control evidently never reaches the end of a list.
pub fn diverges(stmts: &[Stmt]) -> bool {
    stmts.iter().any(|stmt| matches!(stmt, Stmt::Expr(expr, _) if marks::diverges(expr)))
}

/// Calls `visit` on each list of statements outside closures, inner ones first.
pub fn each_list(stmts: &mut Vec<Stmt>, visit: &mut impl FnMut(&mut Vec<Stmt>)) {
    struct Lists<'a, F>(&'a mut F);

    impl<F: FnMut(&mut Vec<Stmt>)> VisitMut for Lists<'_, F> {
        fn visit_block_mut(&mut self, block: &mut Block) {
            each_list(&mut block.stmts, self.0);
        }

        fn visit_expr_mut(&mut self, expr: &mut Expr) {
            let is_apart = match expr {
                Expr::Async(e) => !super::text::is_made_up(e.async_token.span),
                _ => matches!(expr, Expr::Closure(_) | Expr::Const(_)),
            };
            if !is_apart {
                visit_mut::visit_expr_mut(self, expr);
            }
        }

        fn visit_item_mut(&mut self, _: &mut syn::Item) {}
    }

    stmts.iter_mut().for_each(|stmt| Lists(visit).visit_stmt_mut(stmt));
    visit(stmts);
}

/// Calls `visit` on each expression in a list, as [`marks::descend`] does.
pub fn descend(stmts: &mut [Stmt], visit: &mut impl FnMut(&mut Expr) -> bool) {
    stmts.iter_mut().for_each(|stmt| marks::Descend(visit).visit_stmt_mut(stmt));
}

/// The values that an expression names, once for each time.
pub fn values_in(expr: &mut Expr) -> Vec<VarId> {
    let mut found = Vec::new();
    marks::descend(expr, &mut |part| {
        found.extend(value_of(part));
        true
    });
    found
}

/// Whether an expression calls anything, and so must keep its turn.
pub fn has_effects(expr: &mut Expr) -> bool {
    let acts = |part: &Expr| matches!(part, Expr::Call(_) | Expr::MethodCall(_) | Expr::Try(_));
    marks::any(|finder| finder.visit_expr_mut(expr), acts)
}

/// The input of a macro of the graph, with `arguments` in its holes.
pub fn filled(input: TokenStream, arguments: &[Expr]) -> TokenStream {
    let token = |token: TokenTree| {
        let name = match &token {
            TokenTree::Group(group) => {
                let inner = filled(group.stream(), arguments);
                return Group::new(group.delimiter(), inner).into_token_stream();
            }
            other => other.to_string(),
        };
        let argument = |prefix| arguments.get(name.strip_prefix(prefix)?.parse::<usize>().ok()?);
        match (argument(HOLE), argument(BARE)) {
            (_, Some(Expr::Let(syn::ExprLet { pat, expr, .. }))) => quote!(#pat = #expr),
            (_, Some(Expr::Async(syn::ExprAsync { block, .. }))) => {
                block.stmts.iter().map(Stmt::to_token_stream).collect()
            }
            (Some(expr), _) => expr.to_token_stream(),
            _ => token.into(),
        }
    };
    input.into_iter().map(token).collect()
}
