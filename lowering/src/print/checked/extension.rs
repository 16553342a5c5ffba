//! Has rustc confirm that a callee which is spelled as a function is no variant. In a `let`, a variant
//! would keep the temporaries that its arguments borrow, and the lowering has given those no slots.
//!
//! ```text
//! let _ = T::f(&g());   =>   let token = ..; let _ = T::f(&(stays(&token), g()).1); drop(token);
//! ```

use super::Checker;
use crate::ir::marks::{self, Mark, take};
use crate::ir::places::{self, Constant, constant, is_constructor};
use crate::print::slots::at;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Expr, parse_quote_spanned};

impl Checker<'_, '_> {
    /// Ties the temporaries in the value of a `let` to a token, and returns the statement that ends it.
    pub(super) fn not_extended(&mut self, value: &mut Expr) -> Option<TokenStream> {
        let (fsm, name) = (&self.names.fsm, self.names.local("temporary_that_needs_a_let"));
        let token = Ident::new(&name.to_string(), self.analysis.body.origin(value));
        let mut is_tied = false;
        let mut tie = |part: &mut Expr| {
            let Expr::Reference(borrow) = part else { return may_extend(part) };
            let root = places::root(&mut borrow.expr);
            let is_named =
                matches!(Mark::of(root), Some(Mark::Var(_) | Mark::Site(_) | Mark::Temp));
            if !is_named && constant(root) != Constant::Evident {
                let (span, value) = (at(self.analysis.body.origin(root)), take(root));
                let stays: Expr = parse_quote_spanned!(span=> #fsm::stays(&#token));
                let mut field: syn::ExprField = parse_quote_spanned!(span=> pair.1);
                *field.base = marks::tuple([stays, value]);
                (*root, is_tied) = (Expr::Field(field), true);
            }
            false
        };
        marks::descend(value, &mut |part| match part {
            Expr::Call(call) if is_associated_function(&call.func) => {
                call.args.iter_mut().for_each(|argument| marks::descend(argument, &mut tie));
                false
            }
            _ => may_extend(part),
        });
        self.preludes.extend(is_tied.then(|| quote!(let #token = #fsm::HasSlot;)));
        is_tied.then(|| quote!(#fsm::drop(#token);))
    }
}

fn is_associated_function(callee: &Expr) -> bool {
    matches!(callee, Expr::Path(e) if e.path.segments.len() > 1) && !is_constructor(callee)
}

/// Whether a `let` may extend temporaries inside this expression.
fn may_extend(expr: &Expr) -> bool {
    match expr {
        Expr::Call(_) => Mark::of(expr).is_none_or(|mark| matches!(mark, Mark::Typed(_))),
        Expr::Array(_) | Expr::Tuple(_) | Expr::Struct(_) | Expr::Cast(_) | Expr::Paren(_) => true,
        Expr::Block(_) | Expr::Unsafe(_) | Expr::If(_) | Expr::Match(_) | Expr::Reference(_) => {
            true
        }
        _ => false,
    }
}
