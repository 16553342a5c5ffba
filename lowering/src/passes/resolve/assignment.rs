//! Rewrites a destructuring assignment as rustc does.
//!
//! ```text
//! (a, _, b.c) = value   =>   { let (part, _, part2) = value; a = part; b.c = part2; }
//! ```

use super::Resolver;
use crate::ir::marks::{self, assign, binding, braces, local, statement, wildcard};
use crate::ir::places::is_constructor;
use crate::syntax::tokens::unraw;
use syn::{Expr, Pat, Stmt, parse_quote};

/// Whether the left side of an assignment is evidently a pattern.
pub fn destructures(left: &Expr) -> bool {
    match bare(left) {
        Expr::Tuple(_) | Expr::Array(_) | Expr::Struct(_) | Expr::Infer(_) => true,
        Expr::Call(call) => is_constructor(bare(&call.func)),
        _ => false,
    }
}

fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => {
            bare(expr)
        }
        _ => expr,
    }
}

impl Resolver<'_, '_> {
    /// An unknown macro may give `name(..) = value` a meaning of its own.
    pub(super) fn is_pattern(&self, left: &Expr) -> bool {
        let is_call = matches!(bare(left), Expr::Call(_)) && !self.in_foreign;
        destructures(left) || is_call || self.is_unit_pattern(left)
    }

    /// Whether the left side of an assignment is spelled as a unit struct or variant. rustc confirms
    /// that such a path is one, and in the checked copy that any other is a place.
    fn is_unit_pattern(&self, left: &Expr) -> bool {
        let Expr::Path(syn::ExprPath { path, .. }) = bare(left) else { return false };
        let Some(last) = path.segments.last() else { return false };
        let name = unraw(&last.ident);
        let may_be_static = !name.contains(char::is_lowercase) || self.body.names.has("unsafe");
        let is_variable =
            path.get_ident().is_some() && self.lookup(&name, last.ident.span()).is_some();
        name.starts_with(char::is_uppercase) && !may_be_static && !is_variable && !self.in_foreign
    }

    pub(super) fn desugar(&mut self, left: Expr, right: Expr) -> Expr {
        let mut stmts = Vec::new();
        let pat = self.assignee(left, &mut stmts);
        stmts.insert(0, Stmt::Local(local(pat, right)));
        marks::block(braces(stmts))
    }

    fn assignee(&mut self, left: Expr, assignments: &mut Vec<Stmt>) -> Pat {
        if self.is_unit_pattern(&left) {
            let path = bare(&left);
            return parse_quote!(#path {});
        }
        let mut all = |parts: &mut dyn Iterator<Item = Expr>| -> Vec<Pat> {
            parts.map(|part| self.assignee(part, assignments)).collect()
        };
        match left {
            Expr::Infer(_) => wildcard(),
            Expr::Range(range) if range.start.is_none() && range.end.is_none() => parse_quote!(..),
            Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => {
                self.assignee(*expr, assignments)
            }
            Expr::Tuple(e) => {
                let parts = all(&mut e.elems.into_iter());
                parse_quote!((#(#parts,)*))
            }
            Expr::Array(e) => {
                let parts = all(&mut e.elems.into_iter());
                parse_quote!([#(#parts),*])
            }
            Expr::Call(e) if matches!(bare(&e.func), Expr::Path(_)) => {
                let (path, parts) = (bare(&e.func), all(&mut e.args.into_iter()));
                parse_quote!(#path(#(#parts),*))
            }
            Expr::Struct(e) => {
                let (members, parts): (Vec<_>, Vec<_>) =
                    e.fields.into_iter().map(|field| (field.member, field.expr)).unzip();
                let (path, rest, parts) = (e.path, e.dot2_token, all(&mut parts.into_iter()));
                parse_quote!(#path { #(#members: #parts,)* #rest })
            }
            place => {
                let part = self.body.names.fresh("part");
                assignments.push(statement(assign(place, marks::path(part.clone()))));
                binding(part)
            }
        }
    }
}
