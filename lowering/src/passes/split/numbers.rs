//! Gives each mention of a variable, and each closure, a number of its own.
//!
//! Splitting may repeat code, and the step function may treat the copies differently. The checked copy
//! learns how by these numbers.

use super::Splitter;
use crate::ir::Stmt;
use crate::ir::marks::{self, Mark, Mention, take};
use std::collections::HashSet;
use syn::Expr;

impl Splitter<'_, '_> {
    pub(super) fn number_apart(&mut self, stmts: &mut [Stmt], closures: &mut HashSet<usize>) {
        for (exprs, lists) in stmts.iter_mut().map(Stmt::parts) {
            for expr in exprs {
                marks::descend(expr, &mut |part| {
                    self.number(part, closures);
                    true
                });
            }
            lists.into_iter().for_each(|list| self.number_apart(list, closures));
        }
    }

    fn number(&mut self, expr: &mut Expr, closures: &mut HashSet<usize>) {
        let body = &mut *self.body;
        if let Some(old) = Mention::of(expr) {
            let new = body.number(expr).filter(|_| body.late_receivers.contains(&old));
            body.late_receivers.extend(new);
        } else if let (Some(Mark::Closure(old)), Expr::Call(_)) = (Mark::of(expr), &*expr)
            && !closures.insert(old)
        {
            let (new, origin) = (body.closures.len(), body.origin(expr));
            body.closures.push(body.closures[old]);
            if body.late_closures.contains(&old) {
                body.late_closures.push(new);
            }
            *expr = Mark::Closure(new).around(marks::inside(expr).into_iter().map(take), origin);
        }
    }
}
