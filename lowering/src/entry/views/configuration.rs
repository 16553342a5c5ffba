//! Chooses the `cfg` options under which a function is shown, as no compiler is there to ask.
//!
//! Every option counts as set. But where code awaits only with an option off, and no code needs the
//! option on, it counts as off.

use crate::ir::graph::text::quoted;
use crate::syntax::cfg::{self, Configure};
use crate::syntax::options::Options;
use crate::syntax::tokens::each_list;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashSet;
use syn::visit_mut::VisitMut;
use syn::{ItemFn, parse_quote};

fn predicates(function: &ItemFn) -> Vec<TokenStream> {
    let mut seen = HashSet::new();
    let mut all = cfg::predicates(function.sig.inputs.to_token_stream());
    all.extend(cfg::predicates(function.block.to_token_stream()));
    all.retain(|predicate| seen.insert(cfg::key(predicate)));
    all
}

fn holding(predicates: &[TokenStream], options: &Options) -> Options {
    Options { cfg: Some(predicates.iter().map(cfg::key).collect()), ..options.clone() }
}

/// Options that leave nothing out.
pub fn everything(function: &ItemFn, options: &Options) -> Options {
    holding(&predicates(function), options)
}

/// The options, and for each predicate in the function its text and whether it holds.
pub fn chosen(function: &ItemFn, options: &Options) -> (Options, Vec<(String, bool)>) {
    let all = predicates(function);
    let (mut on, off): (Vec<_>, Vec<_>) = (all.iter().cloned()).partition(|predicate| {
        Configure(options).keeps(&mut vec![parse_quote!(#[cfg(#predicate)])])
    });
    let awaits = |on: &[TokenStream]| {
        let mut block = (*function.block).clone();
        Configure(&holding(on, options)).visit_block_mut(&mut block);
        words(block.to_token_stream()).iter().filter(|word| *word == "await").count()
    };
    for predicate in off {
        let own = option_names(&predicate);
        let is_free =
            !own.is_empty() && on.iter().all(|other| option_names(other).is_disjoint(&own));
        let with: Vec<_> = on.iter().cloned().chain([predicate]).collect();
        if is_free && awaits(&with) > awaits(&on) {
            on = with;
        }
    }
    let describe = |predicate: &TokenStream| {
        let holds = on.iter().any(|other| cfg::key(other) == cfg::key(predicate));
        (quoted(predicate).unwrap_or_default(), holds)
    };
    (holding(&on, options), all.iter().map(describe).collect())
}

fn words(tokens: TokenStream) -> Vec<String> {
    let mut words = Vec::new();
    each_list(tokens, &mut |list| {
        let is_word =
            |token: &&TokenTree| matches!(token, TokenTree::Ident(_) | TokenTree::Literal(_));
        words.extend(list.iter().filter(is_word).map(ToString::to_string));
    });
    words
}

/// The names and values in a predicate. Two features are told apart by their values.
fn option_names(predicate: &TokenStream) -> HashSet<String> {
    let is_syntax =
        |word: &str| matches!(word, "not" | "any" | "all" | "true" | "false" | "feature");
    words(predicate.clone()).into_iter().filter(|word| !is_syntax(word)).collect()
}
