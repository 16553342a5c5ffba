//! Lets a temporary borrow a variable that it would outlast, if its call moves it.
//!
//! Before edition 2024, the temporaries of a tail are declared ahead of the block's variables. rustc
//! takes any assignment to one for a place where it may be dropped after those. So if the call moves
//! the temporary, that gets a value which borrows nothing, and the call is made a second time on the real one.
//!
//! ```text
//! temp = f(&x); temp.m(a)   =>   temp = set_aside!(aside = f(&x)); call_aside!(temp.m(ty.check(a)), aside.m(ty.type_only()))
//! ```

use super::Checker;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, take};
use crate::ir::places::{self, Usage, operands};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::Expr;

/// A receiver as it is found in the variable that has the real value.
pub struct Aside {
    answer: Ident,
    receiver: Expr,
}

impl Checker<'_, '_> {
    fn aside_name(&self, var: VarId) -> Ident {
        self.names.local(&format!("aside_{}", var.0))
    }

    /// Declares a variable for the statement being written and those after it.
    fn declare(&mut self, declaration: TokenStream) {
        match &mut self.in_run {
            Some(ahead) => ahead.extend(declaration),
            None => self.preludes.push(declaration),
        }
    }

    /// A value on its way to a variable.
    pub(super) fn set_aside(&mut self, var: VarId, value: TokenStream) -> TokenStream {
        let Some(answer) = self.liberties.aside.get(&var).cloned() else { return value };
        let (fsm, name) = (&self.names.fsm, self.aside_name(var));
        self.declare(quote!(let mut #name;));
        quote!(#fsm::set_aside!(#answer, #name, #value))
    }

    /// Looks at the operands of a call before they are written.
    pub(super) fn receiver_aside(&self, operands: &mut [(&mut Expr, Usage)]) -> Option<Aside> {
        let [(receiver, Usage::Receiver), ..] = operands else { return None };
        let var = self.variable(places::root(receiver))?;
        let (answer, mut receiver) = (self.liberties.aside.get(&var)?.clone(), receiver.clone());
        *places::root(&mut receiver) = marks::path(self.aside_name(var));
        Some(Aside { answer, receiver })
    }

    /// Repeats a call that has been written, with arguments that borrow what its own do.
    pub(super) fn also_aside(&mut self, aside: &Aside, call: &mut Expr) {
        let (fsm, label) = (&self.names.fsm, &self.names.label);
        let (body, mut again) = (&self.analysis.body, call.clone());
        for ((real, usage), (unreal, _)) in
            operands(call, body).into_iter().zip(operands(&mut again, body))
        {
            if usage == Usage::Receiver {
                *unreal = aside.receiver.clone();
            } else if !matches!(real, Expr::Lit(_)) {
                let (token, value) = (self.declared_ahead("argument"), take(real));
                self.preludes.push(quote!(#token = #fsm::Ty::NEW;));
                *unreal = Expr::Verbatim(quote!(#token.type_only()));
                // A closure stands in braces, and takes its signature through them.
                *real = Expr::Verbatim(match value {
                    Expr::Block(_) => quote!(#label: { if false { break #label #unreal; } #value }),
                    _ => quote!(#token.check(#value)),
                });
            }
        }
        let (answer, real) = (&aside.answer, call.to_token_stream());
        *call = body.unexpected(Expr::Verbatim(quote!(#fsm::call_aside!(#answer, #real, #again))));
    }
}
