//! Confirms, in the second copy, that a macro statement declares no variable under the name of a held one.
//! A proc macro can do so without being given the name.
//!
//! ```text
//! m!(a);   =>   let ty = type_of(&x); let x = Probe; m!(a); let _: Probe = x; let x = ty.type_only();
//! ```

use super::Checker;
use crate::ir::body::Kind;
use crate::ir::marks::Mark;
use crate::print::slots::WrittenCall;
use crate::syntax::tokens::{mentions, unraw};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Expr;

impl Checker<'_, '_> {
    /// What goes before and after a statement. The names that the macro is given are checked by the step.
    pub(super) fn around_statement(&self, statement: &Expr) -> (TokenStream, TokenStream) {
        let (fsm, body) = (&self.names.fsm, &self.analysis.body);
        let (mut before, mut after) = (TokenStream::new(), TokenStream::new());
        let is_open = |call: &&WrittenCall| {
            self.checks_names
                && self.liberties.statements.contains(&call.id)
                && Mark::of(statement) == Some(Mark::Macro(call.id))
        };
        let Some(call) = self.calls.iter().find(is_open) else { return (before, after) };
        let input = call.call.to_token_stream();
        // A closure must not come to capture more.
        for &var in self.captured.as_ref().unwrap_or(&self.vacancies.scope) {
            let declared = &body.vars[var];
            let is_named = declared.kind == Kind::Named && declared.ident != "self";
            if is_named
                && self.is_held(var)
                && mentions(input.clone(), &unraw(&declared.ident)) == 0
            {
                let (name, ty) = (&declared.ident, self.names.local(&format!("type_of_{}", var.0)));
                let probe = quote!(#fsm::VariableThatNoMacroMayHide);
                before.extend(quote!(let #ty = #fsm::type_of(&#name); let mut #name = #probe;));
                after = quote!(let _: #probe = #name; let mut #name = #ty.type_only(); #after);
            }
        }
        (before, after)
    }
}
