//! Declares the names that an arm would otherwise lack, so that a macro which uses one does not compile.
//! They have their variables' types, as they do in the checked copy.

use super::Emitter;
use crate::ir::Stmt;
use crate::ir::ids::VarId;
use crate::ir::patterns::bindings;
use crate::passes::Analysis;
use crate::passes::storage::Home;
use proc_macro2::TokenStream;
use quote::quote;
use syn::Pat;

impl Emitter<'_, '_> {
    /// What follows a statement, for the variables that it brings into scope.
    pub(super) fn names_after(&self, stmt: &mut Stmt) -> TokenStream {
        match stmt {
            Stmt::Reopen(var) | Stmt::Declare(var) => self.name_of(*var),
            Stmt::Let { pat, .. } => self.names_of(pat),
            _ => TokenStream::new(),
        }
    }

    pub(super) fn names_of(&self, pat: &mut Pat) -> TokenStream {
        bindings(pat).into_iter().map(|binding| self.name_of(binding.var)).collect()
    }

    /// An ordinary variable gives its type to the other arms. Any other gets a stand-in.
    pub(super) fn name_of(&self, var: VarId) -> TokenStream {
        let (fsm, Analysis { storage, flow, body, .. }) = (&self.names.fsm, self.analysis);
        let token = self.names.type_of_unseen(var);
        if storage.home_on_entry(self.arm, var, flow, body) == Home::Stack {
            let (token, name) = (token.into_iter(), self.own_name(var, None));
            return quote!(#(#fsm::typed!(#token.same(#fsm::type_of(&#name)););)*);
        }
        let token = match self.names.slots.get(&var) {
            Some(slot) => quote!(#slot.0),
            None => quote!(#token),
        };
        self.names.unseen(var, quote!(#token.type_only()), body)
    }

    /// The tokens of those types. A variable that is never given a value has the type that is written.
    pub(super) fn types_of_unseen(&self) -> TokenStream {
        let (fsm, Analysis { storage, body, entries, .. }) = (&self.names.fsm, self.analysis);
        let declare = |var: VarId| {
            let token = self.names.type_of_unseen(var)?;
            let is_used = (0..entries.len()).any(|arm| storage.mentions(arm, var));
            let ty = body.vars[var].ty.as_ref().map_or(quote!(()), |ty| quote!(#ty));
            Some(if is_used {
                quote!(let #token = #fsm::Ty::NEW;)
            } else {
                quote!(let #token = #fsm::Ty::<#ty>::NEW;)
            })
        };
        body.vars.ids().filter_map(declare).collect()
    }
}
