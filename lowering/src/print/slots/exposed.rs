//! Has rustc confirm that no item hides a variable of the step function. Hygiene keeps those apart from
//! the user's variables, but not from what a macro declares or a glob imports.
//!
//! A variable of the same spelling and a third hygiene stands outside, and must be what is found inside:
//!
//! ```text
//! { m!(); f(x.take()) }   =>   let x = Probe; { let _: Probe = x; let mut x: Probe; m!(); f(x.take()) }
//! ```

use super::local_macros::Hidden;
use super::{Access, Emitter};
use crate::ir::body::Kind;
use crate::print::alike::refusal;
use crate::syntax::names::spelled;
use crate::syntax::tokens::{each_name, hygiene, is_punct, mentions, replaced, unraw};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use std::collections::BTreeMap;

/// Keeps a place in a hidden expression for the check that no item hides a name in it.
const CHECK: &str = "__explicit_check";

/// The two halves of a check.
#[derive(Clone, Default)]
pub struct Probes {
    pub outside: TokenStream,
    pub inside: TokenStream,
}

/// Finds the expansion's variables that tokens name, and have not declared by a plain `let`.
fn find_free(tokens: TokenStream, bound: &mut Vec<String>, free: &mut BTreeMap<String, Span>) {
    let (list, outer, own) = (Vec::from_iter(tokens), bound.len(), hygiene(Span::mixed_site()));
    let mut declared = None;
    for (at, token) in list.iter().enumerate() {
        let before = |count: usize| list.get(at.wrapping_sub(count));
        let follows =
            |count, word: &str| matches!(before(count), Some(TokenTree::Ident(it)) if it == word);
        match token {
            TokenTree::Group(group) => find_free(group.stream(), bound, free),
            TokenTree::Ident(word) if !is_punct(before(1), '\'') && hygiene(word.span()) == own => {
                if follows(1, "let") || follows(1, "mut") && follows(2, "let") {
                    declared = Some(unraw(word));
                } else if !bound.contains(&unraw(word)) {
                    free.entry(unraw(word)).or_insert(word.span());
                }
            }
            _ if is_punct(Some(token), ';') => bound.extend(declared.take()),
            _ => {}
        }
    }
    bound.truncate(outer);
}

impl Emitter<'_, '_> {
    /// The check for code that may stand beside an item which the attribute cannot see.
    pub(super) fn probes(&self, code: &impl ToTokens) -> Probes {
        let Probes { outside, inside } = self.probes_apart(code);
        // The check of an enclosing hidden expression must come before these hide its probes.
        let check =
            (self.in_hidden && !outside.is_empty()).then(|| Ident::new(CHECK, Span::call_site()));
        Probes { outside: quote!(#check #outside), inside }
    }

    /// The same for code that goes elsewhere than what is being written.
    pub(super) fn probes_apart(&self, code: &impl ToTokens) -> Probes {
        let (body, mut free) = (&self.analysis.body, BTreeMap::new());
        if body.options.origins {
            return Probes::default();
        }
        find_free(code.to_token_stream(), &mut Vec::new(), &mut free);
        let mut words = BTreeMap::new();
        each_name(code.to_token_stream(), &mut |word, span| _ = words.entry(word).or_insert(span));
        // The checked copy may use the other spelling of a variable, and has no `receiver`.
        let asked = free.get(&unraw(&self.names.local("receiver"))).copied();
        for var in body.vars.ids().filter(|&var| body.vars[var].kind == Kind::Named) {
            let names = [unraw(&self.names.handles[var]), unraw(&self.own_name(var, None))];
            let used = match self.access(var) {
                Access::Asked => asked,
                Access::Stack
                    if self.analysis.storage.index(var).is_some() && names[0] != names[1] =>
                {
                    words.get(&names[1]).copied()
                }
                _ => free.get(&unraw(&self.reached_by(var, Span::call_site()))).copied(),
            };
            free.extend(used.into_iter().flat_map(|span| names.clone().map(|name| (name, span))));
        }
        if free.is_empty() {
            return Probes::default();
        }
        let Some(apart) = body.options.apart else {
            let outside = refusal(Span::call_site(), "only #[explicit_fsm] may call this macro");
            return Probes { outside, ..Probes::default() };
        };
        let (fsm, mut probes) = (&self.names.fsm, Probes::default());
        for (name, span) in free {
            let (name, ty) =
                (spelled(&name, apart.located_at(span)), quote!(#fsm::NameThatNoItemMayHide));
            probes.outside.extend(quote!(let #name = #ty;));
            // Only a function is left to the type. Neither statement makes a closure capture anything.
            probes.inside.extend(quote_spanned!(span=> let _: #ty = #name; let mut #name: #ty;));
        }
        for (name, fields) in &self.structs {
            if words.contains_key(&name.to_string()) {
                let (probe, units) =
                    (spelled(&format!("{name}_probe"), apart), fields.iter().map(|_| quote!(())));
                let ty = quote!(#fsm::Ty<#name<#(#units),*>>);
                probes.outside.extend(quote!(let #probe = <#ty>::NEW;));
                probes.inside.extend(quote!(let _: #ty = #probe; let mut #probe: #ty;));
            }
        }
        probes
    }

    /// The inner half of that check. The other goes in front of the statement being written.
    pub(super) fn check_from_before(&mut self, code: &impl ToTokens) -> TokenStream {
        let Probes { outside, inside } = self.probes(code);
        self.preludes.extend((!outside.is_empty()).then_some(outside));
        inside
    }

    /// Statements in braces, with the check that they need if `is_exposed`.
    pub(super) fn in_braces(&self, stmts: TokenStream, is_exposed: bool) -> TokenStream {
        let Probes { outside, inside } =
            if is_exposed { self.probes(&stmts) } else { Probes::default() };
        quote!(#outside { #inside #stmts })
    }

    /// A value that is only passed on, in braces that have room for the check of a hidden expression.
    pub(super) fn beside_check(&self, value: TokenStream) -> TokenStream {
        let check = Ident::new(CHECK, Span::call_site());
        if self.analysis.body.options.origins { value } else { quote!({ #check #value }) }
    }

    /// The macro may declare items round a hidden expression. A place that a closure captures has no
    /// room for the check, and leaves it to a second copy of the body.
    pub(super) fn add_check(&self, hidden: &mut Hidden, call: usize) {
        if mentions(hidden.written.clone(), CHECK) > 0 {
            let Probes { outside, mut inside } = self.probes(&hidden.written);
            let mut first = |word: &Ident, _: Option<&TokenTree>| {
                (word == CHECK).then(|| std::mem::take(&mut inside))
            };
            (hidden.written, hidden.probes) =
                (replaced(hidden.written.clone(), &mut first), outside);
        } else if self.analysis.body.may_hide_names(call) {
            hidden.unchecked = self.probes_apart(&hidden.written);
        }
    }
}
