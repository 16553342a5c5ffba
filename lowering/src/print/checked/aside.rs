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
use crate::ir::places::{self, Usage};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::Expr;

/// A receiver as it is found in the variable that has the real value.
pub struct Aside {
    var: VarId,
    receiver: Expr,
    /// For each argument, whether it is a closure.
    closures: Vec<bool>,
}

impl Checker<'_, '_> {
    /// The variable for the real value, and the token that says whether the temporary keeps it instead.
    fn aside_names(&self, var: VarId) -> [Ident; 2] {
        ["aside", "keeps"].map(|base| self.names.local(&format!("{base}_{}", var.0)))
    }

    /// A value on its way to a variable.
    pub(super) fn set_aside(&mut self, var: VarId, value: TokenStream) -> TokenStream {
        if !self.liberties.aside.contains(&var) {
            return value;
        }
        let (fsm, [name, keeps]) = (&self.names.fsm, self.aside_names(var));
        let declared = quote!(let mut #name: #fsm::Passing<_>; let #keeps = #fsm::Ty::NEW;);
        match &mut self.in_run {
            Some(ahead) => ahead.extend(declared),
            None => self.preludes.push(declared),
        }
        quote!(#fsm::set_aside!(#keeps, #name, #value))
    }

    /// Looks at the operands of a call before they are written.
    pub(super) fn receiver_aside(&self, operands: &mut [(&mut Expr, Usage)]) -> Option<Aside> {
        let [(receiver, Usage::Receiver), arguments @ ..] = operands else { return None };
        let var = self
            .variable(places::root(receiver))
            .filter(|var| self.liberties.aside.contains(var))?;
        let (mut receiver, [name, _]) = (receiver.clone(), self.aside_names(var));
        *places::root(&mut receiver) = syn::parse_quote!(#name.value);
        let closures = arguments.iter_mut().map(|(argument, _)| marks::is_closure(argument));
        Some(Aside { var, receiver, closures: closures.collect() })
    }

    /// Repeats a call that has been written, with arguments that borrow what its own do.
    pub(super) fn also_aside(&mut self, aside: Aside, call: &mut Expr) {
        let (fsm, label, mut again) = (&self.names.fsm, &self.names.label, call.clone());
        let (answer, [name, keeps]) =
            (&self.liberties.called[&aside.var], self.aside_names(aside.var));
        let mut question = quote!(#fsm::ty!(#answer).type_only());
        let (receiver, unreal) = parts(&mut again);
        *receiver = aside.receiver;
        for ((real, unreal), is_closure) in parts(call).1.zip(unreal).zip(aside.closures) {
            if matches!(real, Expr::Lit(_)) {
                continue;
            }
            let (token, value) = (self.declared_ahead("argument"), take(real));
            self.preludes.push(quote!(#token = #fsm::Ty::NEW;));
            *unreal = Expr::Verbatim(quote!(#token.type_only()));
            *real = Expr::Verbatim(if is_closure {
                // A closure takes its signature through a block. That gives the token its lifetimes only
                // if it stays a closure, so the temporary keeps its value if that becomes a pointer.
                question = quote!(#fsm::Or(#question, #token.ask().pointer()));
                quote!(#label: { if false { break #label #unreal; } #value })
            } else {
                quote!(#token.check(#value))
            });
        }
        let result = self.declared_ahead("result");
        let both = quote!(#fsm::call_aside!(#keeps = #question, #name, #result, #call, #again));
        *call = self.analysis.body.unexpected(Expr::Verbatim(both));
    }
}

/// The receiver and the arguments of a call that has been written.
fn parts(call: &mut Expr) -> (&mut Expr, impl Iterator<Item = &mut Expr>) {
    match call {
        Expr::MethodCall(e) => (&mut e.receiver, e.args.iter_mut()),
        Expr::Call(e) => (&mut e.func, e.args.iter_mut()),
        _ => unreachable!("only calls have a receiver"),
    }
}
