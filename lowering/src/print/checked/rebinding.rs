//! Confirms what a macro statement leaves behind. No macro that it defines uses a held value later. And, in the
//! second copy, it declares no variable under the name of a held one, which a proc macro can do without being given the name.
//!
//! ```text
//! m!(a);   =>   let ty = type_of(&x); let x = Probe; m!(a); let _: Probe = x; let x = ty.type_only();
//! ```

use super::Checker;
use crate::ir::body::Kind;
use crate::ir::marks::Mark;
use crate::passes::resolve::macros::name_of;
use crate::print::slots::{WrittenCall, local_macros};
use crate::syntax::tokens::{mentions, unraw};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Expr;

impl Checker<'_, '_> {
    /// What goes before and after a statement. The names that the macro is given are checked by the step.
    pub(super) fn around_statement(&self, statement: &Expr) -> (TokenStream, TokenStream) {
        let (fsm, body) = (&self.names.fsm, &self.analysis.body);
        let (mut before, mut after) = (TokenStream::new(), TokenStream::new());
        let is_its = |call: &&WrittenCall| Mark::of(statement) == Some(Mark::Macro(call.id));
        let Some(call) = self.calls.iter().find(is_its) else { return (before, after) };
        if !body.is_confirmed(call.id) {
            let message = "#[explicit_fsm] cannot let a macro use a held value after its call, through a macro that it defines: write that code out";
            let span = name_of(&body.macros[call.id].original).1;
            after = local_macros::forbid(call.definitions.hidden.iter(), message, span);
        }
        if !self.checks_names || !self.liberties.statements.contains(&call.id) {
            return (before, after);
        }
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
