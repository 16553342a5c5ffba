//! Removes what `#[cfg]` turns off, and the attribute from what it leaves on.
//!
//! ```text
//! #[cfg(off)] a().await; #[cfg(on)] b();   =>   b();
//! ```

use crate::options::Options;
use crate::tokens::{each_list, is_punct};
use proc_macro2::{TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, Meta, Stmt, Token};

/// The predicate of each `#[cfg(..)]` in `tokens`.
pub fn predicates(tokens: TokenStream) -> Vec<TokenStream> {
    let mut found = Vec::new();
    each_list(tokens, &mut |list| {
        for pair in list.windows(2).filter(|pair| is_punct(pair.first(), '#')) {
            let TokenTree::Group(brackets) = &pair[1] else { continue };
            match syn::parse2(brackets.stream()) {
                Ok(Meta::List(list)) if list.path.is_ident("cfg") => found.push(list.tokens),
                _ => {}
            }
        }
    });
    found
}

/// A predicate as text, however it was spaced.
pub fn key(predicate: &TokenStream) -> String {
    predicate.to_string().split_whitespace().collect()
}

fn holds_if_all_set(predicate: TokenStream) -> bool {
    let Ok(Meta::List(list)) = syn::parse2(predicate.clone()) else {
        return key(&predicate) != "false";
    };
    let operands =
        list.parse_args_with(Punctuated::<Expr, Token![,]>::parse_terminated).unwrap_or_default();
    let mut operands =
        operands.iter().map(|operand| holds_if_all_set(quote::ToTokens::to_token_stream(operand)));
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
        attrs.retain(|attr| match &attr.meta {
            Meta::List(list) if list.path.is_ident("cfg") => {
                stays &= match &self.0.cfg {
                    Some(holding) => holding.contains(&key(&list.tokens)),
                    None => holds_if_all_set(list.tokens.clone()),
                };
                false
            }
            _ => true,
        });
        stays
    }

    pub fn keeps_expr(&self, expr: &mut Expr) -> bool {
        attrs_of(expr).is_none_or(|attrs| self.keeps(attrs))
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
                | Expr::Cast(syn::ExprCast { attrs, expr: left, .. }) => if attrs.is_empty() { attrs_of(left) } else { Some(attrs) },
                $(Expr::$Kind(e) => Some(&mut e.attrs),)*
                _ => None,
            }
        };
    }
    own!(Array Async Await Block Break Call Closure Const Continue Field ForLoop Group If Index
        Lit Loop Macro Match MethodCall Paren Path Range RawAddr Reference Repeat Return Struct Try Tuple Unary
        Unsafe While)
}

impl VisitMut for Configure<'_> {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain_mut(|stmt| match stmt {
            Stmt::Local(local) => self.keeps(&mut local.attrs),
            Stmt::Macro(call) => self.keeps(&mut call.attrs),
            Stmt::Expr(expr, _) => self.keeps_expr(expr),
            Stmt::Item(_) => true,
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
