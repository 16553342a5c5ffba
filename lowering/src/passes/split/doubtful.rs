//! Finds the temporaries that a `let` keeps only if a callee which is spelled as a function is a variant.

use crate::ir::marks::{self, Mark, take};
use crate::ir::places::{self, Constant, constant, is_constructor};
use syn::Expr;

/// Calls `visit` on the value of each that has no name.
pub fn each_doubtful_temporary(value: &mut Expr, visit: &mut impl FnMut(&mut Expr)) {
    let mut in_argument = |part: &mut Expr| {
        let Expr::Reference(borrow) = part else { return may_be_extending(part) };
        let root = places::root(&mut borrow.expr);
        if matches!(root, Expr::Lit(_))
            || matches!(Mark::of(root), Some(Mark::Var(_) | Mark::Site(_) | Mark::Temp))
        {
            return false;
        }
        // A static cannot be moved, and a constant must still be promoted.
        if constant(root) == Constant::Evident {
            let reference = marks::borrow(take(&mut borrow.expr), borrow.mutability.is_some());
            *borrow.expr = marks::deref(reference, borrow.and_token.span);
        }
        visit(places::root(&mut borrow.expr));
        false
    };
    marks::descend(value, &mut |part| match part {
        Expr::Call(call) if is_associated_function(&call.func) => {
            call.args.iter_mut().for_each(|argument| marks::descend(argument, &mut in_argument));
            false
        }
        _ => may_be_extending(part),
    });
}

fn is_associated_function(callee: &Expr) -> bool {
    matches!(callee, Expr::Path(e) if e.path.segments.len() > 1) && !is_constructor(callee)
}

/// Whether a `let` may extend temporaries inside this expression.
fn may_be_extending(expr: &Expr) -> bool {
    match expr {
        Expr::Call(_) => Mark::of(expr).is_none_or(|mark| matches!(mark, Mark::Typed(_))),
        Expr::Array(_) | Expr::Tuple(_) | Expr::Struct(_) | Expr::Cast(_) | Expr::Paren(_) => true,
        Expr::Block(_) | Expr::Unsafe(_) | Expr::If(_) | Expr::Match(_) | Expr::Reference(_) => {
            true
        }
        _ => false,
    }
}
