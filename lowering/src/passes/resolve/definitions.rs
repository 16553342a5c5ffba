//! Guesses from the definition of a macro how it takes each argument.
//!
//! The definition is found by its name, and may be the wrong one. So a guess only chooses between
//! ways of writing the call that rustc refuses where they would be wrong.

use super::assignment::destructures;
use super::macros::name_of;
use crate::ir::body::Body;
use crate::ir::marks::{self, ident_of};
use crate::ir::places::{Usage, operands};
use crate::syntax::tokens::is_punct;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::token::Comma;
use syn::visit_mut::{self, VisitMut};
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
    for (matcher, transcriber) in rules(definitions) {
        guesses.extend(parameter(&matcher, index, count).map(|(name, fragment)| {
            if fragment == "ident" {
                Takes::Name
            } else if fragment == "expr" && is_moved(&name, &transcriber, body) {
                Takes::Value
            } else if fragment == "tt" || transcriber.to_string().contains("stringify") {
                Takes::Text
            } else {
                Takes::Unknown
            }
        }));
    }
    match guesses.first() {
        _ if guesses.contains(&Takes::Name) => Takes::Name,
        Some(&first) if guesses.iter().all(|&guess| guess == first) => first,
        _ => Takes::Unknown,
    }
}

/// The two sides of each rule.
fn rules(definitions: &[String]) -> Vec<(TokenStream, TokenStream)> {
    let mut all = Vec::new();
    for rules in definitions.iter().filter_map(|rules| rules.parse::<TokenStream>().ok()) {
        let mut groups = rules.into_iter().filter_map(|token| match token {
            TokenTree::Group(group) => Some(group.stream()),
            _ => None,
        });
        all.extend(std::iter::from_fn(|| groups.next().zip(groups.next())));
    }
    all
}

/// Whether a rule takes an argument apart, and gives a part to a pattern that may leave some of it.
/// Then `t` in `key = t` or in `[t, u]` reads as a move, and is none.
pub fn matches_a_part(definitions: &[String]) -> bool {
    fn parts(matcher: TokenStream, is_inside: bool, found: &mut Vec<Ident>) {
        let list: Vec<TokenTree> = matcher.into_iter().collect();
        for (at, token) in list.iter().enumerate() {
            let before = |steps: usize| at.checked_sub(steps).map(|at| &list[at]);
            let follows_dollar = is_punct(before(1), '$');
            let is_part = is_inside
                || before(2).is_some() && !",;>".chars().any(|sign| is_punct(before(2), sign));
            match token {
                TokenTree::Ident(name) if follows_dollar && is_part => found.push(name.clone()),
                TokenTree::Group(group) => parts(group.stream(), is_part || !follows_dollar, found),
                _ => {}
            }
        }
    }
    rules(definitions).into_iter().any(|(matcher, transcriber)| {
        let mut found = Vec::new();
        parts(matcher, false, &mut found);
        found.iter().any(|name| is_matched(name, &transcriber))
    })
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

fn is_argument(expr: &Expr) -> bool {
    ident_of(expr).is_some_and(|name| name == ARGUMENT)
}

/// Whether a rule gives a fragment to a pattern that may not take all of it.
fn is_matched(name: &Ident, transcriber: &TokenStream) -> bool {
    struct Finder(bool);

    impl VisitMut for Finder {
        fn visit_local_mut(&mut self, local: &mut syn::Local) {
            self.0 |= local.init.as_ref().is_some_and(|init| is_argument(&init.expr))
                && (!takes_all(&local.pat) || local.init.iter().any(|init| init.diverge.is_some()));
            visit_mut::visit_local_mut(self, local);
        }

        fn visit_expr_mut(&mut self, expr: &mut Expr) {
            self.0 |= match expr {
                Expr::Match(e) => {
                    is_argument(&e.expr) && !e.arms.iter().all(|arm| takes_all(&arm.pat))
                }
                Expr::Let(e) => is_argument(&e.expr),
                Expr::Assign(e) => is_argument(&e.right) && destructures(&e.left),
                _ => false,
            };
            visit_mut::visit_expr_mut(self, expr);
        }

        fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
            let is_first = call.tokens.to_string().starts_with(ARGUMENT);
            self.0 |= is_first && name_of(call).0.ends_with("matches");
            if let Ok(mut inner) = call.parse_body_with(Punctuated::<Expr, Comma>::parse_terminated)
            {
                inner.iter_mut().for_each(|expr| self.visit_expr_mut(expr));
            }
        }
    }

    let (tokens, mut finder) = (expanded(transcriber.clone(), name, &mut 0), Finder(false));
    let mut stmts = syn::Block::parse_within.parse2(tokens).unwrap_or_default();
    stmts.iter_mut().for_each(|stmt| finder.visit_stmt_mut(stmt));
    finder.0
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
