//! Checks a probed call in the order in which it runs, and types it in the order of the step function.
//!
//! The probe follows the references in the receiver only after the arguments, so what that borrows must
//! last until then. If they use its variable, the whole call comes after them and is typed before them, as
//! the left side of an assignment is. So does a call with a closure among its arguments.
//!
//! ```text
//! x.method(a)         =>   Unexpected(x.method(then(a, { let _ = x; }))).value()
//! x.method(a, || b)   =>   (result = x.method(argument.type_only(), || b),).0 = drop(argument.check(a))
//! ```

use super::Checker;
use super::aside::Aside;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, Mention, take};
use crate::ir::places::{self, Usage, operands};
use crate::print::alike::{as_argument, at, base_of, is_inline, typed_ahead};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Expr;
use syn::visit_mut::VisitMut;

/// The receiver that a probe reads late, and the operand after which it does.
pub struct LateRead {
    receiver: (VarId, Span),
    after: usize,
}

/// What a call needs round it. That is found before its operands are written.
pub struct Extras {
    aside: Option<Aside>,
    before: TokenStream,
    after: Option<TokenStream>,
}

impl Checker<'_, '_> {
    pub(super) fn extras(&self, operands: &mut [(&mut Expr, Usage)]) -> Extras {
        let (aside, before) = (self.receiver_aside(operands), self.taken_before_receiver(operands));
        let receiver = operands.first_mut().filter(|(_, usage)| *usage == Usage::Receiver);
        let var = receiver.and_then(|(receiver, _)| self.variable(places::root(receiver)));
        // What is left of a temporary that the call has moved would keep its borrows alive.
        let after = var.and_then(|var| {
            let (fsm, answer, whole) =
                (&self.names.fsm, self.liberties.called.get(&var)?, self.whole(var));
            Some(quote!(#fsm::vacate_unless!(#answer, #whole)))
        });
        Extras { aside, before, after }
    }

    pub(super) fn add_extras(&mut self, Extras { aside, before, after }: Extras, call: &mut Expr) {
        let (fsm, body) = (&self.names.fsm, &self.analysis.body);
        aside.into_iter().for_each(|aside| self.also_aside(aside, call));
        if !before.is_empty() {
            *call = Expr::Verbatim(quote!(#fsm::after({ #before }, #call)));
        }
        if let Some(after) = after {
            *call = body.unexpected(Expr::Verbatim(quote!(#fsm::then(#call, #after))));
        }
    }

    pub(super) fn named(&self, expr: &Expr) -> Option<(VarId, Span)> {
        Some((self.variable(expr)?, marks::ident_of(expr)?.span()))
    }

    pub(super) fn mention_of(&self, expr: &Expr) -> Option<Mention> {
        match Mark::of(expr)? {
            Mark::Site(site) => Some(self.analysis.flow.sites[site].mention),
            _ => Mention::of(expr),
        }
    }

    fn if_probed(&self, root: &Expr) -> Option<(VarId, Span)> {
        self.named(root)
            .filter(|_| self.mention_of(root).is_some_and(|it| self.liberties.probed.contains(&it)))
    }

    /// The receiver of a probed call that has arguments.
    pub(super) fn probed(&self, operands: &mut [(&mut Expr, Usage)]) -> Option<(VarId, Span)> {
        let [(receiver, Usage::Receiver), _, ..] = operands else { return None };
        self.if_probed(places::root(receiver))
    }

    /// The base of a struct literal that a probe updates, as code that is only typed.
    pub(super) fn updated(&self, literal: &Expr) -> Option<TokenStream> {
        let (mut base, is_typed) = base_of(literal)?;
        let root = places::root(&mut base);
        let (var, span) = self.if_probed(root)?;
        *root = self.variable_place(var, span);
        Some(self.names.if_typed(is_typed, base))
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

    /// Whether a probed call has arguments outside its probe, and a closure in it or a receiver that they use.
    pub(super) fn needs_arguments_first(&self, call: &mut Expr) -> bool {
        let [(receiver, Usage::Receiver), arguments @ ..] =
            &mut operands(call, &self.analysis.body)[..]
        else {
            return false;
        };
        let Some((var, _)) = self.if_probed(places::root(receiver)) else { return false };
        let is_probed = |argument: &Expr| matches!(Mark::of(argument), Some(Mark::Closure(id)) if self.liberties.in_probes.contains(&self.number_of(id)));
        let mut uses_receiver = false;
        for (argument, _) in arguments.iter_mut() {
            marks::descend(argument, &mut |part| {
                uses_receiver |= self.variable(part) == Some(var);
                true
            });
        }
        (uses_receiver || arguments.iter().any(|(argument, _)| is_probed(argument)))
            && arguments.iter_mut().any(|(argument, _)| !is_inline(argument))
    }

    pub(super) fn arguments_first(&mut self, mut call: Expr) -> Expr {
        let (fsm, body) = (&self.names.fsm, &self.analysis.body);
        let mut all = operands(&mut call, body);
        let has_closure = all.iter_mut().any(|(argument, _)| marks::is_closure(argument));
        let ahead = typed_ahead(&mut all).filter(|_| has_closure);
        let (mut first, mut values) = (Vec::new(), Vec::new());
        let (receiver, extras) = (all[0].0.clone(), self.extras(&mut all));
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
        self.add_extras(extras, &mut call);
        let result = self.declared_ahead("result");
        let mut values = quote!(#fsm::drop((#(#values,)*)));
        if let Some(moved) = self.moved(&receiver, None) {
            let moved = Expr::Verbatim(quote!(#fsm::then(#moved, #values)));
            values = self.moved(&receiver, Some(&moved)).into_token_stream();
        }
        // It is declared ahead of what it may borrow, so it must have no destructor.
        let checked =
            quote!((#(#first,)*), (#result = #fsm::ManuallyDrop::new(#call),).0 = #values);
        body.unexpected(Expr::Verbatim(
            quote!(#fsm::after((#checked), #fsm::ManuallyDrop::into_inner(#result))),
        ))
    }
}
