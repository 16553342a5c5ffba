//! Removes what `#[cfg]` turns off, and the attribute from what it leaves on.
//!
//! ```text
//! #[cfg(off)] a().await; #[cfg(on)] b();   =>   b();
//! ```

use crate::syntax::flips;
use crate::syntax::options::Options;
use crate::syntax::tokens::{each_list, flattened, is_punct, unraw};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::collections::HashSet;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, Meta, Pat, Stmt, Token};

/// The distinct predicates that decide whether something in `tokens` stays.
pub fn predicates(tokens: TokenStream) -> Vec<TokenStream> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    each_list(tokens, &mut |list| {
        for start in (0..list.len()).filter(|&at| is_punct(list.get(at), '#')) {
            let at = start + 1 + usize::from(is_punct(list.get(start + 1), '!'));
            let Some(TokenTree::Group(brackets)) = list.get(at) else { continue };
            let conditions = syn::parse2(brackets.stream()).map(|meta| conditions(&meta));
            found.extend(conditions.into_iter().flatten());
        }
    });
    found.retain(|predicate| !is_template(predicate) && seen.insert(key(predicate)));
    found
}

/// Whether a predicate has a hole that a macro fills, as `#[cfg($option)]` in a `macro_rules!` has.
fn is_template(predicate: &TokenStream) -> bool {
    let mut found = false;
    each_list(predicate.clone(), &mut |list| {
        found |= list.iter().any(|token| is_punct(Some(token), '$') || is_punct(Some(token), '#'));
    });
    found
}

fn list_named<'a>(meta: &'a Meta, name: &str) -> Option<&'a TokenStream> {
    let list = meta.require_list().ok()?;
    (unraw(list.path.get_ident()?) == name).then_some(&list.tokens)
}

pub fn is_conditional(attr: &Attribute) -> bool {
    list_named(&attr.meta, "cfg").or(list_named(&attr.meta, "cfg_attr")).is_some()
}

/// What must hold for the owner of an attribute to stay: `cfg_attr(a, cfg(b))` is `any(not(a), b)`.
fn conditions(meta: &Meta) -> Vec<TokenStream> {
    let Some(input) = list_named(meta, "cfg_attr") else {
        return Vec::from_iter(list_named(meta, "cfg").cloned());
    };
    let input = Vec::from_iter(input.clone());
    let mut parts = input.split(|token| is_punct(Some(token), ',')).map(|part| quote!(#(#part)*));
    let applies = parts.next();
    let inner = parts.filter_map(|part| syn::parse2(part).ok()).flat_map(|meta| conditions(&meta));
    inner.map(|condition| quote!(any(not(#applies), #condition))).collect()
}

/// A predicate as text, however it was spaced.
pub fn key(predicate: &TokenStream) -> String {
    let text = |token: TokenTree| match token {
        TokenTree::Group(group) => format!("({})", key(&group.stream())),
        other => format!("{other} "),
    };
    flattened(predicate.clone()).into_iter().map(text).collect()
}

fn holds_if_all_set(predicate: TokenStream) -> bool {
    let Ok(Meta::List(list)) = syn::parse2(predicate.clone()) else {
        return predicate.to_string() != "false";
    };
    let operands =
        list.parse_args_with(Punctuated::<Expr, Token![,]>::parse_terminated).unwrap_or_default();
    let mut operands = operands.iter().map(|operand| holds_if_all_set(operand.to_token_stream()));
    match list.path.get_ident().map(ToString::to_string).as_deref() {
        Some("not") => !operands.any(|holds| holds),
        Some("any") => operands.any(|holds| holds),
        _ => operands.all(|holds| holds),
    }
}

pub struct Configure<'a>(pub &'a Options);

impl Configure<'_> {
    /// Whether the owner of `attrs` stays.
    pub fn keeps(&self, attrs: &mut Vec<Attribute>) -> bool {
        let mut stays = true;
        attrs.retain(|attr| {
            let conditions = conditions(&attr.meta);
            stays &= conditions.iter().all(|condition| match &self.0.cfg {
                Some(holding) => flips::decide_for(
                    flips::Kind::Cfg,
                    || key(condition),
                    holding.contains(&key(condition)),
                ),
                None => holds_if_all_set(condition.clone()),
            });
            conditions.is_empty()
        });
        stays
    }

    pub fn keeps_expr(&self, expr: &mut Expr) -> bool {
        let inside = match expr {
            Expr::Group(fragment) => self.keeps_expr(&mut fragment.expr),
            _ => true,
        };
        inside && attrs_of(expr).is_none_or(|attrs| self.keeps(attrs))
    }

    fn keeps_parameter(&self, pat: &mut Pat) -> bool {
        macro_rules! own {
            ($($Kind:ident)*) => {
                match pat {
                    $(Pat::$Kind(pat) => self.keeps(&mut pat.attrs),)*
                    _ => true,
                }
            };
        }
        own!(Const Ident Lit Macro Or Paren Path Range Reference Rest Slice Struct Tuple TupleStruct Type Wild)
    }

    pub fn filter<T>(
        &self,
        list: &mut Punctuated<T, Token![,]>,
        stays: impl Fn(&Self, &mut T) -> bool,
    ) {
        let pairs = std::mem::take(list).into_pairs();
        list.extend(pairs.filter_map(|mut pair| stays(self, pair.value_mut()).then_some(pair)));
    }
}

/// The attributes in front of an expression.
fn attrs_of(expr: &mut Expr) -> Option<&mut Vec<Attribute>> {
    macro_rules! own {
        ($($Kind:ident)*) => {
            match expr {
                Expr::Assign(syn::ExprAssign { attrs, left, .. })
                | Expr::Binary(syn::ExprBinary { attrs, left, .. })
                | Expr::Range(syn::ExprRange { attrs, start: Some(left), .. })
                | Expr::Cast(syn::ExprCast { attrs, expr: left, .. }) => if attrs.is_empty() { attrs_of(left) } else { Some(attrs) },
                $(Expr::$Kind(e) => Some(&mut e.attrs),)*
                _ => None,
            }
        };
    }
    own!(Array Async Await Block Break Call Closure Const Continue Field ForLoop Group If Index Infer
        Lit Loop Macro Match MethodCall Paren Path Range RawAddr Reference Repeat Return Struct Try Tuple Unary
        Unsafe While)
}

impl VisitMut for Configure<'_> {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain_mut(|stmt| match stmt {
            Stmt::Local(local) => self.keeps(&mut local.attrs),
            Stmt::Macro(call) => self.keeps(&mut call.attrs),
            Stmt::Expr(expr, _) => self.keeps_expr(expr),
            Stmt::Item(syn::Item::Macro(item)) => self.keeps(&mut item.attrs),
            Stmt::Item(item) => {
                let own = |input: ParseStream| {
                    (input.call(Attribute::parse_outer), input.parse::<TokenStream>()).0
                };
                self.keeps(&mut own.parse2(item.to_token_stream()).unwrap_or_default())
            }
        });
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Array(e) => self.filter(&mut e.elems, Self::keeps_expr),
            Expr::Tuple(e) => self.filter(&mut e.elems, Self::keeps_expr),
            Expr::Call(e) => self.filter(&mut e.args, Self::keeps_expr),
            Expr::MethodCall(e) => self.filter(&mut e.args, Self::keeps_expr),
            Expr::Struct(e) => {
                self.filter(&mut e.fields, |this, field| this.keeps(&mut field.attrs))
            }
            Expr::Closure(e) => self.filter(&mut e.inputs, Self::keeps_parameter),
            Expr::Match(e) => e.arms.retain_mut(|arm| self.keeps(&mut arm.attrs)),
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_pat_struct_mut(&mut self, pat: &mut syn::PatStruct) {
        self.filter(&mut pat.fields, |this, field| this.keeps(&mut field.attrs));
        visit_mut::visit_pat_struct_mut(self, pat);
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
