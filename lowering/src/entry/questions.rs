//! Has rustc tell what a proc macro cannot ask for: the edition of each token, which tokens see
//! each other's variables, and which `cfg` predicates hold.
//!
//! Each question is a `macro_rules!` that adds its answer to a list and calls the next.
//!
//! ```text
//! first! { [] input }   =>   second! { [2021 []] input }   =>   receiver! { [2021 [] true] input }
//! ```

use crate::syntax::cfg;
use crate::syntax::options::{Edition, Options};
use crate::syntax::tokens::{each_list, hygiene};
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use std::collections::HashSet;

/// How many predicates one macro answers for. Each macro counts against rustc's recursion limit.
const PREDICATES_AT_ONCE: usize = 4;

pub struct Questions {
    /// One token of each hygiene context. The first is the braces of the body.
    contexts: Vec<Span>,
    predicates: Vec<TokenStream>,
}

/// What the macro that asks about a context tries to match.
fn probes() -> TokenStream {
    quote!([_] [_ | _] same)
}

fn inside(token: TokenTree) -> impl Iterator<Item = TokenTree> {
    if let TokenTree::Group(group) = token { group.stream() } else { TokenStream::new() }
        .into_iter()
}

impl Questions {
    pub fn about(braces: Span, function: &TokenStream) -> Self {
        let (mut contexts, mut seen) = (vec![braces], HashSet::from([hygiene(braces)]));
        each_list(function.clone(), &mut |list| {
            let spans = list.iter().map(|token| token.span());
            contexts.extend(spans.filter(|&span| seen.insert(hygiene(span))));
        });
        Self { contexts, predicates: cfg::predicates(function.clone()) }
    }

    /// Statements that end in `receiver! { [answers] { input } }`.
    pub fn ask(&self, receiver: TokenStream, input: TokenStream) -> TokenStream {
        let (mut next, mut definitions) = (receiver, TokenStream::new());
        for (index, predicates) in self.predicates.chunks(PREDICATES_AT_ONCE).enumerate().rev() {
            let name = format_ident!("__explicit_fsm_cfg{index}");
            for bits in 0..1 << predicates.len() {
                let holds = (0..predicates.len()).map(|bit| bits >> bit & 1 == 1);
                let conditions = holds.clone().zip(predicates).map(|(holds, predicate)| {
                    if holds { quote!(all(#predicate)) } else { quote!(not(#predicate)) }
                });
                definitions.extend(quote! {
                    #[cfg(all(#(#conditions),*))]
                    macro_rules! #name { ([$($answer:tt)*] $input:tt) => { #next! { [$($answer)* #(#holds)*] $input } } }
                });
            }
            next = quote!(#name);
        }
        // The edition of a whole `macro_rules!` decides what it matches: `expr` takes `_` since 2024,
        // and `pat` takes `_ | _` since 2021.
        for (index, &token) in self.contexts.iter().enumerate().rev() {
            let name = format_ident!("__explicit_fsm_edition{index}");
            let probes = (index + 1 < self.contexts.len()).then(probes);
            // A metavariable is hygienic as a variable is. One that is not bound stays `$same`.
            let earlier =
                self.contexts[..index].iter().map(|&other| quote_spanned!(other=> ($same)));
            let (sees, allow) = (
                quote!([#(#earlier)*]),
                (index > 0).then(|| quote!(#[allow(meta_variable_misuse)])),
            );
            definitions.extend(quote_spanned! {token=>
                #allow
                macro_rules! #name {
                    ([$new:expr] $or:tt $same:tt [$($answer:tt)*] $input:tt) => { #next! { #probes [$($answer)* 2024 #sees] $input } };
                    ([_] [$or:pat] $same:tt [$($answer:tt)*] $input:tt) => { #next! { #probes [$($answer)* 2021 #sees] $input } };
                    ([_] $or:tt $same:tt [$($answer:tt)*] $input:tt) => { #next! { #probes [$($answer)* 2018 #sees] $input } };
                }
            });
            next = quote!(#name);
        }
        let probes = probes();
        quote!(#definitions #next! { #probes [] { #input } })
    }

    /// What `answers` say, and statements that compile only if they are rustc's own, since anyone can
    /// call a receiver.
    pub fn answered(&self, answers: &Group) -> (Options, TokenStream) {
        let (mut options, mut believed) = (Options::new(Edition::E2024), TokenStream::new());
        // The last macro wrote the brackets, and so gave them a hygiene of their own.
        let is_new =
            |span: &Span| self.contexts.iter().all(|&other| hygiene(other) != hygiene(*span));
        options.apart = Some(answers.span()).filter(is_new);
        let mut answers = answers.stream().into_iter();
        for (index, &token) in self.contexts.iter().enumerate() {
            let (edition, year) = match answers.next().map(|year| year.to_string()).as_deref() {
                Some("2024") => (Edition::E2024, quote!(2024)),
                Some("2021") => (Edition::E2021, quote!(2021)),
                _ => (Edition::E2018, quote!(2018)),
            };
            options.editions.insert(hygiene(token), edition);
            let mut sees = answers.next().into_iter().flat_map(inside);
            let earlier = self.contexts[..index].iter().enumerate().map(|(number, &other)| {
                if sees.next().is_some_and(|answer| inside(answer).count() == 1) {
                    options.namespaces.entry(hygiene(token)).or_insert(hygiene(other));
                    return quote!((same));
                }
                let dollar = format_ident!("dollar{index}_{number}");
                quote!(($#dollar:tt same))
            });
            believed.extend(quote!(#year [#(#earlier)*]));
        }
        options.edition = options.edition_at(self.contexts[0]);
        let holding = options.cfg.insert(HashSet::new());
        for predicate in &self.predicates {
            let holds = answers.next().is_some_and(|answer| answer.to_string() == "true");
            holding.extend(holds.then(|| cfg::key(predicate)));
            believed.extend(quote!(#holds));
        }
        let again = self.ask(quote!(__explicit_fsm_true_answers), TokenStream::new());
        (
            options,
            quote!(macro_rules! __explicit_fsm_true_answers { ([#believed] {}) => {} } #again),
        )
    }
}
