//! Guesses from the definition of a macro how it takes each argument.
//!
//! The definition is found by its name, and may be the wrong one. So a guess only chooses between
//! ways of writing the call that rustc refuses where they would be wrong.

use crate::ir::body::Body;
use crate::ir::marks::{self, ident_of};
use crate::ir::places::{Usage, operands};
use crate::syntax::tokens::is_punct;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::visit_mut::VisitMut;
use syn::{Expr, Pat};

/// What a macro does with an argument that is a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    /// It needs the name itself.
    Name,
    /// It may print its input.
    Text,
    Value,
    Unknown,
}

/// Stands for the argument in the expansion of a rule.
const ARGUMENT: &str = "the_argument";

/// For argument `index` of `count`, by the rules of every definition of the macro.
pub fn takes(definitions: &[String], index: usize, count: usize, body: &Body) -> Takes {
    let mut guesses = Vec::new();
    for rules in definitions.iter().filter_map(|rules| rules.parse::<TokenStream>().ok()) {
        let groups = rules.into_iter().filter_map(|token| match token {
            TokenTree::Group(group) => Some(group.stream()),
            _ => None,
        });
        for rule in Vec::from_iter(groups).chunks_exact(2) {
            guesses.extend(parameter(&rule[0], index, count).map(|(name, fragment)| {
                if fragment == "ident" {
                    Takes::Name
                } else if fragment == "expr" && is_moved(&name, &rule[1], body) {
                    Takes::Value
                } else if fragment == "tt" || rule[1].to_string().contains("stringify") {
                    Takes::Text
                } else {
                    Takes::Unknown
                }
            }));
        }
    }
    match guesses.first() {
        _ if guesses.contains(&Takes::Name) => Takes::Name,
        Some(&first) if guesses.iter().all(|&guess| guess == first) => first,
        _ => Takes::Unknown,
    }
}

/// The name and the kind of the fragment that matches an argument, if the rule can match the call.
fn parameter(matcher: &TokenStream, index: usize, count: usize) -> Option<(Ident, Ident)> {
    fn fragments(tokens: TokenStream, repeats: &mut bool, found: &mut Vec<(Ident, Ident)>) {
        let list: Vec<TokenTree> = tokens.into_iter().collect();
        for at in (0..list.len()).filter(|&at| is_punct(list.get(at), '$')) {
            match &list[at + 1..] {
                [TokenTree::Ident(name), _, TokenTree::Ident(kind), ..] => {
                    found.push((name.clone(), kind.clone()));
                }
                [TokenTree::Group(repeated), ..] => {
                    let before = found.len();
                    fragments(repeated.stream(), repeats, found);
                    *repeats |= found.len() > before;
                }
                _ => {}
            }
        }
    }
    let (mut repeats, mut found) = (false, Vec::new());
    fragments(matcher.clone(), &mut repeats, &mut found);
    let last = found.len().checked_sub(1)?;
    (repeats || found.len() == count).then(|| found.swap_remove(index.min(last)))
}

/// The expansion of a rule, with each repetition taken once and each fragment as a name.
fn expanded(tokens: TokenStream, argument: &Ident, uses: &mut usize) -> TokenStream {
    let (mut written, mut tokens) = (TokenStream::new(), tokens.into_iter().peekable());
    while let Some(token) = tokens.next() {
        let next = is_punct(Some(&token), '$').then(|| tokens.next()).flatten();
        match (token, next) {
            (_, Some(TokenTree::Ident(name))) if name == *argument => {
                *uses += 1;
                written.extend([TokenTree::from(Ident::new(ARGUMENT, Span::call_site()))]);
            }
            (_, Some(TokenTree::Group(repeated))) => {
                written.extend(expanded(repeated.stream(), argument, uses));
                let ends = |token: &TokenTree| "*+?".contains(&token.to_string());
                tokens.by_ref().take(2).find(ends);
            }
            (_, Some(other)) => written.extend([other]),
            (TokenTree::Group(group), _) if group.delimiter() != Delimiter::None => {
                let inner = expanded(group.stream(), argument, uses);
                written.extend([TokenTree::from(Group::new(group.delimiter(), inner))]);
            }
            (other, _) => written.extend([other]),
        }
    }
    written
}

/// Whether a rule uses a fragment once, and then takes all of its value.
fn is_moved(name: &Ident, transcriber: &TokenStream, body: &Body) -> bool {
    let mut uses = 0;
    let tokens = expanded(transcriber.clone(), name, &mut uses);
    let Some(stmts) = syn::Block::parse_within.parse2(tokens).ok().filter(|_| uses == 1) else {
        return false;
    };
    let is_argument = |expr: &Expr| ident_of(expr).is_some_and(|name| name == ARGUMENT);
    let binds = |stmt: &syn::Stmt| match stmt {
        syn::Stmt::Local(syn::Local { pat, init: Some(init), .. }) => {
            is_argument(&init.expr) && takes_all(pat)
        }
        _ => false,
    };
    let mut moved = false;
    marks::Descend(&mut |expr: &mut Expr| {
        moved |= match expr {
            Expr::Block(e) => e.block.stmts.iter().any(binds),
            Expr::Match(e) => is_argument(&e.expr) && e.arms.iter().all(|arm| takes_all(&arm.pat)),
            Expr::ForLoop(e) => is_argument(&e.expr),
            _ => operands(expr, body)
                .into_iter()
                .any(|(operand, usage)| usage == Usage::Value && is_argument(operand)),
        };
        !matches!(expr, Expr::Closure(_) | Expr::Async(_))
    })
    .visit_expr_mut(&mut marks::block(marks::braces(stmts)));
    moved
}

fn takes_all(pat: &Pat) -> bool {
    match pat {
        Pat::Ident(name) => name.by_ref.is_none() && name.subpat.is_none(),
        Pat::Type(typed) => takes_all(&typed.pat),
        Pat::TupleStruct(variant) => {
            let name = variant.path.segments.last().map(|last| last.ident.to_string());
            matches!(name.as_deref(), Some("Ok" | "Err" | "Some"))
                && variant.elems.iter().all(takes_all)
        }
        _ => false,
    }
}
