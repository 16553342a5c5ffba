//! Has rustc confirm that no item hides a variable of the step function. Hygiene keeps those apart from
//! the user's variables, but not from what a macro declares or a glob imports.
//!
//! A variable of the same spelling and a third hygiene stands outside, and must be what is found inside:
//!
//! ```text
//! { m!(); f(x.take()) }   =>   let x = Probe; { let _: Probe = x; let mut x: Probe; m!(); f(x.take()) }
//! ```

use super::hiding::Hidden;
use super::{Access, Claim, Emitter};
use crate::ir::body::Kind;
use crate::ir::marks::{self, Mark};
use crate::ir::places;
use crate::syntax::names::spelled;
use crate::syntax::tokens::{each_list, hygiene, is_punct, mentions, replaced, unraw};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use std::collections::BTreeMap;
use syn::{Expr, Item};

/// Keeps a place in a hidden expression for the check that no item hides a name in it.
const CHECK: &str = "__explicit_check";

/// The two halves of a check.
#[derive(Default)]
pub struct Probes {
    pub outside: TokenStream,
    pub inside: TokenStream,
}

pub fn imports_glob(item: &Item) -> bool {
    let mut found = false;
    if let Item::Use(import) = item {
        each_list(import.tree.to_token_stream(), &mut |list| {
            found |= list.iter().any(|token| is_punct(Some(token), '*'))
        });
    }
    found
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
        let (body, mut free) = (&self.analysis.body, BTreeMap::new());
        if !body.options.origins {
            find_free(code.to_token_stream(), &mut Vec::new(), &mut free);
        }
        // The checked copy calls a variable by its own name.
        for (var, declared) in body.vars.rows().filter(|(_, var)| var.kind == Kind::Named) {
            if let Some(&span) =
                free.get(&unraw(&self.names.handles[var])).filter(|_| declared.ident != "self")
            {
                free.insert(unraw(&declared.ident), span);
            }
        }
        if free.is_empty() {
            return Probes::default();
        }
        let Some(apart) = body.options.apart else {
            let outside =
                quote!(::core::compile_error!("only #[explicit_fsm] may call this macro"););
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
            if mentions(code.to_token_stream(), &name.to_string()) > 0 {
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
    /// room for the check, and so is borrowed.
    pub(super) fn add_check(&self, hidden: &mut Hidden) {
        let (Probes { outside, inside }, written) = (self.probes(&hidden.written), &hidden.written);
        let is_place = places::is_place(&mut hidden.marked) && hidden.claim != Claim::Moved;
        if mentions(written.clone(), CHECK) > 0 {
            let mut first = inside;
            hidden.written = replaced(written.clone(), &mut |word, _| {
                (word == CHECK).then(|| std::mem::take(&mut first))
            });
        } else if !inside.is_empty() && is_place {
            let mutable = (hidden.claim == Claim::Full).then(|| quote!(mut));
            hidden.written = quote!(*({ #inside }, &#mutable #written).1);
            hidden.claim = if mutable.is_some() { Claim::Full } else { Claim::Read };
        } else if !inside.is_empty() {
            (hidden.written, hidden.is_paired) = (quote!(({ #inside }, #written).1), true);
        }
        hidden.probes = outside;
    }

    /// Whether an argument of a macro names what an enclosing closure or guard reaches by a reference.
    pub(super) fn names_captured(&self, argument: &mut Expr) -> bool {
        let is_captured = |part: &Expr| matches!(Mark::of(part), Some(Mark::Site(site)) if !matches!(self.access(self.analysis.flow.sites[site].var), Access::Stack | Access::Slot));
        self.definitions.is_some()
            && !self.analysis.body.options.origins
            && marks::any(|finder| finder.visit_expr_mut(argument), is_captured)
    }
}
