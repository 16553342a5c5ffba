//! Has rustc tell the edition of each token, which a proc macro cannot ask for.
//!
//! The edition of a fragment specifier decides what it matches: `expr` takes `_` since 2024, and
//! `pat` takes `a | b` since 2021. So for each hygiene context there is a `macro_rules!` whose
//! specifiers have that context. Each adds its year to a list, and calls the next.
//!
//! ```text
//! first! { [] input }   =>   second! { [2021] input }   =>   receiver! { [2021 2018] input }
//! ```

use crate::options::Edition;
use crate::tokens::{each_list, hygiene};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use std::collections::{HashMap, HashSet};

/// One token of each hygiene context in a function. The first is the braces of its body.
pub struct Contexts(Vec<Span>);

impl Contexts {
    pub fn of(braces: Span, function: TokenStream) -> Self {
        let (mut tokens, mut seen) = (vec![braces], HashSet::from([hygiene(braces)]));
        each_list(function, &mut |list| {
            let spans = list.iter().map(|token| token.span());
            tokens.extend(spans.filter(|&span| seen.insert(hygiene(span))));
        });
        Self(tokens)
    }

    /// Statements that end in `receiver! { [years] input }`.
    pub fn ask(&self, receiver: TokenStream, input: TokenStream) -> TokenStream {
        let (mut next, mut definitions) = (receiver, TokenStream::new());
        for (index, &token) in self.0.iter().enumerate().rev() {
            let name = format_ident!("__explicit_fsm_edition{index}");
            let (expr, pat) = (Ident::new("expr", token), Ident::new("pat", token));
            let probes = (index + 1 < self.0.len()).then(|| quote!([_][_ | _]));
            let rest = quote!([$($year:tt)*] $input:tt);
            definitions.extend(quote! {
                macro_rules! #name {
                    ([$new:#expr] $or:tt #rest) => { #next! { #probes [$($year)* 2024] $input } };
                    ([_] [$or:#pat] #rest) => { #next! { #probes [$($year)* 2021] $input } };
                    ([_] $or:tt #rest) => { #next! { #probes [$($year)* 2018] $input } };
                }
            });
            next = quote!(#name);
        }
        quote!(#definitions #next! { [_] [_ | _] [] { #input } })
    }

    /// Statements that compile only if `years` are rustc's answer, since anyone can call a receiver.
    pub fn confirm(&self, years: &TokenStream) -> TokenStream {
        let question = self.ask(quote!(__explicit_fsm_true_editions), TokenStream::new());
        quote!(macro_rules! __explicit_fsm_true_editions { ([#years] {}) => {}; } #question)
    }

    /// The edition of the body's braces, and that of each context.
    pub fn answered(&self, years: TokenStream) -> (Edition, HashMap<u32, Edition>) {
        let edition = |year: proc_macro2::TokenTree| match year.to_string().as_str() {
            "2024" => Edition::E2024,
            "2021" => Edition::E2021,
            _ => Edition::E2018,
        };
        let editions = Vec::from_iter(years.into_iter().map(edition));
        let body = editions.first().copied().unwrap_or(Edition::E2018);
        (body, self.0.iter().map(|&token| hygiene(token)).zip(editions).collect())
    }
}
