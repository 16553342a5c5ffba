//! Clears the warnings that ejected code would add to a package.

use crate::package::Problem;
use crate::text::{Edit, edited, indentation};
use crate::tokens::extent;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use syn::Item;

/// Whether a lint is about the form of the code alone, so that it may be allowed.
pub fn is_harmless(problem: &Problem) -> bool {
    let kinds = [
        "dead_code",
        "dropping_",
        "elided_",
        "irrefutable_",
        "mismatched_lifetime",
        "missing_",
        "non_",
        "path_statements",
        "private_",
        "refining_",
        "single_use_",
        "unnameable_",
        "unreachable_",
        "unused_",
    ];
    problem.is_lint() && kinds.iter().any(|kind| problem.code.starts_with(kind))
}

/// Takes out each `mut` that is not needed, and allows other harmless lints on the items that have
/// them. rustc saw `code` at `region`. Says whether anything changed.
pub fn mend(code: &mut String, region: &Range<usize>, problems: &[Problem]) -> bool {
    let items = syn::parse_str::<syn::File>(code).map(|file| file.items).unwrap_or_default();
    let (mut needless, mut allowed) = (BTreeSet::new(), BTreeMap::<_, BTreeSet<_>>::new());
    for problem in problems.iter().filter(|problem| is_harmless(problem)) {
        let Some(range) = problem.within(region) else { continue };
        let at = range.start - region.start;
        if problem.code == "unused_mut" && code[at..].starts_with("mut ") {
            needless.insert(at);
        } else if let Some(item) = items.iter().find(|item| extent(item).contains(&at))
            && !code[extent(item)].split("#[allow(").skip(1).any(|rest| allows(rest, &problem.code))
        {
            allowed.entry(place_of_attribute(item)).or_default().insert(problem.code.as_str());
        }
    }
    let removals =
        needless.into_iter().map(|at| Edit { range: at..at + "mut ".len(), text: String::new() });
    let attributes = allowed.into_iter().map(|(at, lints)| {
        let lints = Vec::from_iter(lints).join(", ");
        // The text of a function begins after its indentation, which its last line has too.
        let like = if at == 0 { code.len() } else { at };
        Edit::insert(at, format!("#[allow({lints})]\n{}", indentation(code, like)))
    });
    let edits: Vec<_> = removals.chain(attributes).collect();
    *code = edited(code, &edits).0;
    !edits.is_empty()
}

fn allows(list: &str, lint: &str) -> bool {
    list.split(')').next().is_some_and(|list| list.split(", ").any(|name| name == lint))
}

/// After an item's attributes; for `pin_project!`, after those of the item in it.
fn place_of_attribute(item: &Item) -> usize {
    let tokens = match item {
        Item::Macro(call) if call.ident.is_none() => call.mac.tokens.clone(),
        _ => quote::ToTokens::to_token_stream(item),
    };
    let is_attribute = |token: &proc_macro2::TokenTree| token.to_string() == "#";
    let tokens: Vec<_> = tokens.into_iter().collect();
    let first = tokens.chunks(2).find(|pair| !is_attribute(&pair[0]));
    first.map_or(extent(item).start, |pair| pair[0].span().byte_range().start)
}
