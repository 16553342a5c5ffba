//! Names the macros by which the copy reaches a variable whatever has been given its name since, and keeps
//! them from the user's macros. The name of a macro has no hygiene.

use super::{Checker, Settled};
use crate::ir::body::item_name;
use crate::ir::ids::VarId;
use crate::passes::Analysis;
use crate::print::alike::refusal;
use crate::print::slots::local_macros;
use crate::syntax::tokens::each_name;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use std::collections::BTreeSet;

pub const RESERVED: &str = "#[explicit_fsm] keeps the name of this macro for itself: rename it";

/// Makes a macro that only the copy has, or has for longer, an error in the step function.
pub fn reserved(analysis: &Analysis, settled: &Settled) -> TokenStream {
    let Analysis { body, flow, storage, source, .. } = analysis;
    if !body.has_unconfirmed_macro() || body.options.origins {
        return TokenStream::new();
    }
    let in_scope = flow.exits.iter().flat_map(|exit| &exit.scope);
    let vars = in_scope.chain(storage.slots.iter().map(|slot| &slot.var));
    let vars = BTreeSet::from_iter(vars.chain(&settled.liberties.peeked));
    let aliases = vars.into_iter().map(|&var| alias(var, false, analysis));
    let children = settled.calls.iter().filter(|call| body.macros[call.id].child.is_some());
    let hidden = children.flat_map(|call| &call.definitions.hidden);
    let (span, refusal) = (source.name.span(), refusal(source.name.span(), RESERVED));
    let of_children = local_macros::forbid(hidden, RESERVED, span);
    quote!(#(macro_rules! #aliases { () => { #refusal } })* #of_children)
}

/// The second copy has other names, as it gives those of the first a meaning that it can check.
fn alias(var: VarId, checks_names: bool, analysis: &Analysis) -> Ident {
    let kind = if checks_names { "second_variable" } else { "variable" };
    item_name(&format!("{kind}_{}", var.0), analysis.body.options)
}

/// The macro that a macro must not redefine. No expression is a valid item of a trait.
pub fn as_trait_item(var: VarId, analysis: &Analysis) -> TokenStream {
    let alias = alias(var, false, analysis);
    quote!(macro_rules! #alias { () => { fn not_redefined(); } })
}

impl Checker<'_, '_> {
    pub(super) fn alias_name(&self, var: VarId) -> Ident {
        alias(var, self.checks_names, self.analysis)
    }

    /// For the second copy: items that confirm, where a hidden expression is expanded, that its aliases are the copy's own.
    pub(super) fn confirm_aliases(&mut self, hidden: &TokenStream) -> TokenStream {
        let mut vars = BTreeSet::new();
        each_name(hidden.clone(), &mut |name, _| {
            let var = name.rsplit_once('_').and_then(|(_, number)| number.parse().ok()).map(VarId);
            vars.extend(var.filter(|&var| self.alias_name(var) == name));
        });
        self.hidden_aliases.extend(&vars);
        let aliases = vars.into_iter().map(|var| alias(var, false, self.analysis));
        quote!(#(const _: () = { trait Alias { #aliases!(); } };)*)
    }
}
