//! Checks a probed call in the order in which it runs, and types it in the order of the step function.
//!
//! The probe follows the references in the receiver only after the arguments, so what that borrows must
//! last until then. A closure among the arguments is made after the others too, and typed before them.
//! So is the left side of an assignment.
//!
//! ```text
//! x.method(a)         =>   Unexpected(x.method(then(a, { let _ = x; }))).value()
//! x.method(a, || b)   =>   (result = x.method(argument.type_only(), || b),).0 = drop(argument.check(a))
//! ```

use super::Checker;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, take};
use crate::ir::places::{self, Usage, operands};
use crate::print::alike::{as_argument, at, base_of, is_inline, spelling, typed_ahead};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Expr;
use syn::visit_mut::VisitMut;

/// The receiver that a probe reads late, and the operand after which it does.
pub struct LateRead {
    receiver: (VarId, Span),
    after: usize,
}

impl Checker<'_, '_> {
    pub(super) fn named(&self, expr: &Expr) -> Option<(VarId, Span)> {
        Some((self.variable(expr)?, marks::ident_of(expr)?.span()))
    }

    /// The receiver of a probed call that has arguments.
    pub(super) fn probed(&self, operands: &mut [(&mut Expr, Usage)]) -> Option<(VarId, Span)> {
        let [(receiver, Usage::Receiver), _, ..] = operands else { return None };
        let is_probed = |&(var, span): &_| self.liberties.probed.contains(&spelling(var, span));
        self.named(places::root(receiver)).filter(is_probed)
    }

    /// The base of a struct literal that a probe updates, as code that is only typed.
    pub(super) fn updated(&self, literal: &Expr) -> Option<TokenStream> {
        let (mut base, is_typed) = base_of(literal)?;
        let root = places::root(&mut base);
        let (var, span) = self.named(root)?;
        *root = self.variable_place(var, span);
        self.liberties
            .probed
            .contains(&spelling(var, span))
            .then(|| self.names.if_typed(is_typed, base))
    }

    pub(super) fn late_read(
        receiver: (VarId, Span),
        operands: &mut [(&mut Expr, Usage)],
    ) -> Option<LateRead> {
        let after = operands.iter_mut().rposition(|(argument, _)| !is_inline(argument));
        after.filter(|&after| after > 0).map(|after| LateRead { receiver, after })
    }

    /// `let _ = x` keeps alive what `x` borrows, and is allowed even if `x` is moved or borrowed.
    pub(super) fn read_late(&self, late: LateRead, operands: &mut [(&mut Expr, Usage)]) {
        let (fsm, argument) = (&self.names.fsm, &mut *operands[late.after].0);
        let (place, value) =
            (self.variable_place(late.receiver.0, late.receiver.1), take(argument));
        *argument = Expr::Verbatim(quote_spanned! {at(late.receiver.1)=>
            #fsm::then(#value, { let _ = #place; })
        });
    }

    /// Whether a call has a closure that is written in its probe, and arguments that are not.
    pub(super) fn has_probed_closure(&self, call: &mut Expr) -> bool {
        let [(_, Usage::Receiver), arguments @ ..] = &mut operands(call, &self.analysis.body)[..]
        else {
            return false;
        };
        let is_probed = |argument: &Expr| matches!(Mark::of(argument), Some(Mark::Closure(id)) if self.liberties.in_probes.contains(&self.number_of(id)));
        arguments.iter().any(|(argument, _)| is_probed(argument))
            && arguments.iter_mut().any(|(argument, _)| !is_inline(argument))
    }

    pub(super) fn call_with_closure(&mut self, mut call: Expr) -> Expr {
        let (fsm, body) = (&self.names.fsm, &self.analysis.body);
        let mut all = operands(&mut call, body);
        let ahead = typed_ahead(&mut all);
        let (mut first, mut values) = (Vec::new(), Vec::new());
        let receiver = all[0].0.clone();
        for index in 1..all.len() {
            let moved = self.moved_captures(&mut all, index);
            values.extend((!moved.is_empty()).then(|| quote!({ #moved })));
            let (argument, _) = &mut all[index];
            if !is_inline(argument) {
                let (token, value) = (
                    self.declared_ahead("argument"),
                    as_argument(self.written(take(argument)), body),
                );
                first.push(quote!(#token = #fsm::Ty::NEW));
                if Some(index) == ahead {
                    first.push(quote!(#fsm::typed!(#token.same(#fsm::type_of(&(#value,).0));)));
                }
                values.push(quote!(#token.check(#value)));
                **argument = Expr::Verbatim(quote!(#token.type_only()));
            }
        }
        for (operand, usage) in all {
            if usage == Usage::Value {
                self.visit_expr_mut(operand)
            } else {
                self.in_place(operand)
            }
        }
        let result = self.declared_ahead("result");
        let mut values = quote!(#fsm::drop((#(#values,)*)));
        if let Some(moved) = self.moved(&receiver, None) {
            let moved = Expr::Verbatim(quote!(#fsm::then(#moved, #values)));
            values = self.moved(&receiver, Some(&moved)).into_token_stream();
        }
        let checked = quote!((#(#first,)*), (#result = #call,).0 = #values);
        body.unexpected(Expr::Verbatim(quote!((#checked, #result).2)))
    }
}
