//! Moves a cast to the literal at the end of a block that awaits, which takes its type from it.
//!
//! ```text
//! -{ f().await; 0.1 } as f32   =>   { f().await; -(0.1) as f32 }
//! ```

use super::Splitter;
use crate::ir::marks::{self, Mark, take};
use syn::{Expr, Lit, UnOp};

/// The part of an expression to which rustc passes on the type of a cast.
fn hinted(expr: &mut Expr) -> Option<&mut Expr> {
    match expr {
        Expr::Paren(e) => Some(&mut e.expr),
        Expr::Unary(e) if !matches!(e.op, UnOp::Deref(_)) => Some(&mut e.expr),
        Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => {
            match block.stmts.last_mut()? {
                syn::Stmt::Expr(tail, None) => Some(tail),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Applies `wrap`, and the operators on the way, to the innermost such part.
fn sink(mut expr: Expr, wrap: &dyn Fn(Expr) -> Expr) -> Expr {
    match expr {
        Expr::Paren(e) => sink(*e.expr, wrap),
        Expr::Unary(e) => sink(*e.expr, &|inner| wrap(marks::unary(e.op, marks::paren(inner)))),
        _ => {
            let Some(tail) = hinted(&mut expr) else { return wrap(expr) };
            *tail = sink(take(tail), wrap);
            expr
        }
    }
}

fn may_be_f32(ty: &syn::Type) -> bool {
    let name = quote::ToTokens::to_token_stream(ty).to_string();
    !matches!(ty, syn::Type::Reference(_) | syn::Type::Ptr(_))
        && (name == "f32" || !crate::ir::places::is_primitive(&name) && !name.contains('<'))
}

impl Splitter<'_, '_> {
    pub(super) fn sink_cast(&mut self, mut cast: syn::ExprCast) -> Expr {
        let (mut end, mut is_labelled, mut has_operator) = (&mut *cast.expr, false, false);
        while hinted(end).is_some() {
            is_labelled |= matches!(end, Expr::Block(e) if e.label.is_some());
            has_operator |= matches!(end, Expr::Unary(_));
            end = hinted(end).expect("it was there a line above");
        }
        // The output of a macro that awaits passes through a slot, so a literal would be an `f64` first.
        if matches!(Mark::of(end), Some(Mark::AwaitingMacro(id)) if self.body.macros[id].foreign)
            && may_be_f32(&cast.ty)
        {
            let message = "#[explicit_fsm] cannot pass the type of this cast into a macro that awaits: bind the macro's value with `let` first";
            self.body.refuse(cast.as_token.span, message);
        }
        // A macro may stand for a literal. No literal takes its type from a reference.
        let is_macro = matches!(Mark::of(end), Some(Mark::Macro(id)) if self.body.macros[id].foreign)
            && !matches!(*cast.ty, syn::Type::Reference(_));
        let is_open = match end {
            Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => number.suffix().is_empty(),
            Expr::Lit(syn::ExprLit { lit: Lit::Float(number), .. }) => number.suffix().is_empty(),
            Expr::Const(_) => true,
            _ => is_macro,
        };
        if !is_open {
            return Expr::Cast(cast);
        }
        if is_labelled || is_macro && has_operator {
            let message = "#[explicit_fsm] cannot pass the type of this cast into a block that awaits: bind the block with `let` first, and write its type";
            self.body.refuse(cast.as_token.span, message);
            return Expr::Cast(cast);
        }
        let value = take(&mut cast.expr);
        sink(value, &|end| Expr::Cast(syn::ExprCast { expr: Box::new(end), ..cast.clone() }))
    }
}
