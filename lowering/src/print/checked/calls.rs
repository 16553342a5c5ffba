//! Checks a probed call in the order in which it runs. The probe follows the references in the receiver,
//! and makes the closures among the arguments, only after the other arguments. So what those variables
//! borrow must last until then.
//!
//! ```text
//! x.method(|| *y, a)   =>   Unexpected(x.method(|| *y, then(a, { let _ = x; let _ = y; }))).value()
//! ```

use super::Checker;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, take};
use crate::ir::places::{self, Usage};
use crate::print::slots::{at, spelling};
use proc_macro2::Span;
use quote::quote_spanned;
use syn::Expr;

/// The variables that a probe reads late, and the operand after which it does.
pub struct LateReads {
    variables: Vec<(VarId, Span)>,
    after: usize,
}

impl Checker<'_, '_> {
    fn named(&self, expr: &Expr) -> Option<(VarId, Span)> {
        Some((self.variable(expr)?, marks::ident_of(expr)?.span()))
    }

    /// The receiver of a probed call that has arguments.
    pub(super) fn probed(&self, operands: &mut [(&mut Expr, Usage)]) -> Option<(VarId, Span)> {
        let [(receiver, Usage::Receiver), _, ..] = operands else { return None };
        let is_probed = |&(var, span): &_| self.liberties.probed.contains(&spelling(var, span));
        self.named(places::root(receiver)).filter(is_probed)
    }

    pub(super) fn late_reads(
        &self,
        receiver: (VarId, Span),
        operands: &mut [(&mut Expr, Usage)],
    ) -> Option<LateReads> {
        let arguments = &mut operands[1..];
        let last = arguments.iter_mut().rposition(|(argument, _)| {
            !marks::is_closure(argument) && !matches!(argument, Expr::Lit(_))
        })?;
        let mut variables = vec![receiver];
        for (argument, _) in &mut arguments[..last] {
            if let (true, Some(Mark::Closure(id))) =
                (marks::is_closure(argument), Mark::of(argument))
            {
                let number = if self.is_numbered { self.analysis.flow.closures[id] } else { id };
                let first_own = self.analysis.body.closures[number];
                marks::descend(argument, &mut |part| {
                    variables.extend(self.named(part).filter(|(var, _)| *var < first_own));
                    true
                });
            }
        }
        Some(LateReads { variables, after: last + 1 })
    }

    /// `let _ = x` keeps alive what `x` borrows, and is allowed even if `x` is moved or borrowed.
    pub(super) fn read_late(&self, late: LateReads, operands: &mut [(&mut Expr, Usage)]) {
        let (fsm, argument) = (&self.names.fsm, &mut *operands[late.after].0);
        let places = late.variables.iter().map(|&(var, span)| self.variable_place(var, span));
        let value = take(argument);
        *argument = Expr::Verbatim(quote_spanned! {at(late.variables[0].1)=>
            #fsm::then(#value, { #(let _ = #places;)* })
        });
    }
}
