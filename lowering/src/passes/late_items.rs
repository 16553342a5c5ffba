//! An item that a macro declares is seen in all of its block, but not by the arms before its own. So
//! rustc confirms that it hides nothing which an earlier statement or a moved item names: an import of such a name is
//! ambiguous.

use crate::passes::identity::Identity;
use crate::syntax::redefined::lex;
use crate::syntax::tokens::{each_list, each_name, unraw};
use proc_macro2::{Ident, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeMap, HashSet};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Item, Stmt};

/// The words that may name an item which `text` declares. `$` stands for a fragment.
fn item_names(text: &str) -> Vec<&str> {
    let tokens = Vec::from_iter(lex(text).filter(|token| !matches!(*token, "mut" | "ref")));
    let mut names = Vec::new();
    for at in 1..tokens.len() {
        let rest = &tokens[at + 1..];
        match tokens[at] {
            "const" | "static" if matches!(tokens[at - 1], "'" | "*") => {}
            "const" | "enum" | "fn" | "mod" | "static" | "struct" | "trait" | "type" | "union" => {
                names.extend(rest.first())
            }
            "use" => {
                let path = rest.iter().take_while(|token| **token != ";").count();
                let is_last = |&at: &usize| at + 1 == path || matches!(rest[at + 1], "," | "}");
                let last = (0..path).filter(is_last);
                names.extend(
                    last.map(|at| if rest[..at].ends_with(&["$"]) { "$" } else { rest[at] }),
                );
            }
            _ => {}
        }
    }
    names.into_iter().map(|name| name.trim_start_matches("r#")).collect()
}

/// The names of the items that a call may declare, by its input and by the rules that are known.
fn declared_by(call: &syn::Macro, identity: &Identity) -> HashSet<String> {
    let text = call.to_token_stream().to_string();
    let names = identity.reached(&text).into_iter().flat_map(item_names);
    let mut names = HashSet::from_iter(names.map(str::to_owned));
    if names.remove("$") {
        each_name(call.tokens.clone(), &mut |name, _| _ = names.insert(name));
    }
    names
}

/// The names in the patterns of a body, and those of its parameters. A variable cannot be imported.
pub fn variables(body: &mut Block, parameters: &[String]) -> HashSet<String> {
    struct Finder(HashSet<String>);

    impl VisitMut for Finder {
        fn visit_pat_ident_mut(&mut self, pat: &mut syn::PatIdent) {
            self.0.insert(unraw(&pat.ident));
            visit_mut::visit_pat_ident_mut(self, pat);
        }
    }

    let mut finder = Finder(parameters.iter().cloned().collect());
    finder.visit_block_mut(body);
    finder.0
}

fn note_words(code: &impl ToTokens, words: &mut BTreeMap<String, Ident>) {
    each_list(code.to_token_stream(), &mut |list| {
        for token in list {
            if let TokenTree::Ident(word) = token {
                words.entry(unraw(word)).or_insert_with(|| word.clone());
            }
        }
    });
}

/// The check for the statements of a block, and the items that have been `moved` out of it.
pub fn confirmation(
    moved: &[Item],
    stmts: &[Stmt],
    identity: &Identity,
    variables: &HashSet<String>,
) -> Option<Stmt> {
    let (mut earlier, mut names) = (BTreeMap::new(), BTreeMap::new());
    let declared = Vec::from_iter(stmts.iter().map(|stmt| match stmt {
        Stmt::Macro(call) => declared_by(&call.mac, identity),
        _ => HashSet::new(),
    }));
    let last = declared.iter().rposition(|names| !names.is_empty())?;
    moved.iter().for_each(|item| note_words(item, &mut earlier));
    for (stmt, declared) in stmts.iter().zip(&declared[..=last]) {
        names.extend(declared.difference(variables).filter_map(|name| earlier.remove_entry(name)));
        note_words(stmt, &mut earlier);
    }
    let is_name = |word: &Ident| syn::parse2::<Ident>(word.to_token_stream()).is_ok();
    let names = Vec::from_iter(names.into_values().filter(is_name));
    // The macro lets the import resolve where there is no such item.
    (!names.is_empty()).then(|| {
        syn::parse_quote! {
            #[allow(warnings, clippy::all, clippy::pedantic, clippy::restriction)]
            const _: () = { #(macro_rules! #names { () => {} } use #names as _;)* };
        }
    })
}
