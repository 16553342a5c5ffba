//! Rewrites a destructuring assignment as rustc does.
//!
//! ```text
//! (a, _, b.c) = value   =>   { let (part, _, part2) = value; a = part; b.c = part2; }
//! ```

use crate::ir::marks::{self, assign, binding, braces, local, statement, wildcard};
use crate::ir::places::is_constructor;
use crate::syntax::names::Names;
use syn::{Expr, Pat, Stmt, parse_quote};

pub fn destructures(left: &Expr) -> bool {
    match left {
        Expr::Tuple(_) | Expr::Array(_) | Expr::Struct(_) | Expr::Infer(_) => true,
        Expr::Call(call) => is_constructor(&call.func),
        Expr::Paren(paren) => destructures(&paren.expr),
        _ => false,
    }
}

pub fn desugar(left: Expr, right: Expr, names: &mut Names) -> Expr {
    let mut stmts = Vec::new();
    let pat = pattern(left, names, &mut stmts);
    stmts.insert(0, Stmt::Local(local(pat, right)));
    marks::block(braces(stmts))
}

fn pattern(left: Expr, names: &mut Names, assignments: &mut Vec<Stmt>) -> Pat {
    let mut all = |parts: &mut dyn Iterator<Item = Expr>| -> Vec<Pat> {
        parts.map(|part| pattern(part, names, assignments)).collect()
    };
    match left {
        Expr::Infer(_) => wildcard(),
        Expr::Range(range) if range.start.is_none() && range.end.is_none() => parse_quote!(..),
        Expr::Paren(e) => pattern(*e.expr, names, assignments),
        Expr::Tuple(e) => {
            let parts = all(&mut e.elems.into_iter());
            parse_quote!((#(#parts,)*))
        }
        Expr::Array(e) => {
            let parts = all(&mut e.elems.into_iter());
            parse_quote!([#(#parts),*])
        }
        Expr::Call(e) if is_constructor(&e.func) => {
            let (path, parts) = (e.func, all(&mut e.args.into_iter()));
            parse_quote!(#path(#(#parts),*))
        }
        Expr::Struct(e) => {
            let (members, parts): (Vec<_>, Vec<_>) =
                e.fields.into_iter().map(|field| (field.member, field.expr)).unzip();
            let (path, rest, parts) = (e.path, e.dot2_token, all(&mut parts.into_iter()));
            parse_quote!(#path { #(#members: #parts,)* #rest })
        }
        place => {
            let part = names.fresh("part");
            assignments.push(statement(assign(place, marks::path(part.clone()))));
            binding(part)
        }
    }
}
