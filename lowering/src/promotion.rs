//! Keeps the original from relying on the promotion of a constant that the machine puts in a slot.
//!
//! rustc gives `&Port(80)` the lifetime `'static`, and a slot does not last that long. Only rustc
//! knows what it promotes, so every slotted temporary that might be a constant is made into none.
//!
//! ```text
//! f(&Port(80)).await   =>   f(&identity(Port(80))).await
//! ```

use crate::body::Body;
use crate::marks::{self, Mark, take};
use crate::options::Edition;
use crate::original::with_argument;
use crate::patterns::{borrows, guarded};
use crate::places::{self, operands};
use crate::resolve::assertion::default_message;
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashSet;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Stmt, parse_quote_spanned};

/// The position of a token that an expression keeps through all passes. Expressions that share one,
/// as they may in generated code, are treated alike.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Anchor(String);

impl Anchor {
    pub fn of(expr: &mut Expr) -> Option<Self> {
        if let Some(Mark::Closure(_) | Mark::Typed(_)) = Mark::of(expr) {
            return Self::of(marks::inside(expr).swap_remove(0));
        }
        let span = match expr {
            Expr::Call(e) => e.paren_token.span.join(),
            Expr::Macro(e) => e.mac.delimiter.span().join(),
            Expr::Tuple(e) => e.paren_token.span.join(),
            Expr::Array(e) => e.bracket_token.span.join(),
            Expr::Repeat(e) => e.bracket_token.span.join(),
            Expr::Struct(e) => e.brace_token.span.join(),
            Expr::Match(e) => e.brace_token.span.join(),
            Expr::Block(syn::ExprBlock { block, .. })
            | Expr::Unsafe(syn::ExprUnsafe { block, .. })
            | Expr::Const(syn::ExprConst { block, .. })
            | Expr::Async(syn::ExprAsync { block, .. })
            | Expr::If(syn::ExprIf { then_branch: block, .. })
            | Expr::Loop(syn::ExprLoop { body: block, .. }) => block.brace_token.span.join(),
            Expr::Closure(e) => e.inputs_begin.span,
            Expr::Reference(e) => e.and_token.span,
            Expr::Cast(e) => e.as_token.span,
            Expr::Binary(e) => e.op.span(),
            Expr::Unary(e) => e.op.span(),
            Expr::Range(e) => e.limits.span(),
            Expr::Lit(e) => e.lit.span(),
            _ => return None,
        };
        Some(Self(format!("{span:?}")))
    }
}

/// Whether a value evidently depends on the run, so that rustc cannot promote it.
pub fn varies(expr: &mut Expr, body: &Body) -> bool {
    let tail = |block: &mut Block| match block.stmts.last_mut() {
        Some(Stmt::Expr(tail, None)) => varies(tail, body),
        _ => false,
    };
    match Mark::of(expr) {
        Some(Mark::Var(_) | Mark::Temp) => return true,
        Some(Mark::Operand(var)) => return body.points.iter().any(|point| point.output == var),
        Some(Mark::Macro(id)) if body.macros[id].foreign => return false,
        _ => {}
    }
    match expr {
        Expr::MethodCall(_) | Expr::Try(_) | Expr::Await(_) => true,
        Expr::Block(e) => tail(&mut e.block),
        Expr::Unsafe(e) => tail(&mut e.block),
        Expr::If(e) => {
            tail(&mut e.then_branch)
                || e.else_branch.as_mut().is_some_and(|(_, otherwise)| varies(otherwise, body))
        }
        Expr::Match(e) => e.arms.iter_mut().any(|arm| varies(&mut arm.body, body)),
        _ if marks::diverges(expr) => false,
        _ => {
            places::base(expr).is_some_and(|base| varies(base, body))
                || operands(expr, body).into_iter().any(|(operand, _)| varies(operand, body))
        }
    }
}

pub fn prevent(block: &mut Block, slotted: &HashSet<Anchor>, fsm: &Ident, edition: Edition) {
    if !slotted.is_empty() {
        Preventer { slotted, fsm, edition, changes: 0 }.visit_block_mut(block);
    }
}

struct Preventer<'a> {
    slotted: &'a HashSet<Anchor>,
    fsm: &'a Ident,
    edition: Edition,
    changes: usize,
}

impl Preventer<'_> {
    /// Rewrites the value that a borrowed place starts at.
    fn borrowed(&mut self, place: &mut Expr, may_unsize: bool) {
        let may_unsize = may_unsize && places::base(place).is_none();
        let root = places::root(place);
        if let Expr::Group(group) = root {
            return self.borrowed(&mut group.expr, may_unsize);
        }
        if !Anchor::of(root).is_some_and(|anchor| self.slotted.contains(&anchor)) {
            return;
        }
        self.changes += 1;
        let span = Span::call_site().located_at(root.span());
        let fsm = Ident::new(&self.fsm.to_string(), span);
        *root = match take(root) {
            // A call would hide the unsized type that is expected of these.
            value @ (Expr::Closure(_) | Expr::Array(_)) if may_unsize => {
                parse_quote_spanned!(span=> if true { #value } else { #fsm::ghost() })
            }
            value => parse_quote_spanned!(span=> #fsm::identity(#value)),
        };
    }

    /// Rewrites whatever reads as a statement or an expression in the input of a macro.
    fn input(&mut self, input: ParseStream) -> syn::Result<TokenStream> {
        let mut written = TokenStream::new();
        while !input.is_empty() {
            let fork = input.fork();
            let parsed = if fork.peek(syn::Token![let]) {
                fork.parse()
            } else {
                fork.parse().map(|expr| Stmt::Expr(expr, None))
            };
            if let Ok(mut stmt) = parsed {
                input.advance_to(&fork);
                self.visit_stmt_mut(&mut stmt);
                stmt.to_tokens(&mut written);
                continue;
            }
            match input.parse()? {
                TokenTree::Group(group) => {
                    let inner = (|input: ParseStream| self.input(input)).parse2(group.stream())?;
                    let mut inner = Group::new(group.delimiter(), inner);
                    inner.set_span(group.span());
                    inner.to_tokens(&mut written);
                }
                token => token.to_tokens(&mut written),
            }
        }
        Ok(written)
    }
}

impl VisitMut for Preventer<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            Expr::Reference(e) if e.mutability.is_none() => self.borrowed(&mut e.expr, true),
            Expr::MethodCall(e) => self.borrowed(&mut e.receiver, false),
            Expr::Match(e) if e.arms.iter().any(|arm| borrows(guarded(&mut arm.pat.clone()).0)) => {
                self.borrowed(&mut e.expr, false)
            }
            Expr::Let(e) if borrows(&mut e.pat.clone()) => self.borrowed(&mut e.expr, false),
            _ => {}
        }
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        visit_mut::visit_local_mut(self, local);
        if let Some(init) = local.init.as_mut().filter(|_| borrows(&mut local.pat)) {
            self.borrowed(&mut init.expr, false);
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let before = self.changes;
        let written = (|input: ParseStream| self.input(input)).parse2(call.tokens.clone());
        if let Some(written) = written.ok().filter(|_| self.changes > before) {
            call.tokens =
                default_message(call, self.edition).into_iter().fold(written, with_argument);
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
