//! Writes what the passes ask of the runtime. Ejected code has the standard library instead.

use super::expressions::applied;
use super::statements::{Printer, Purpose};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, COMMENT, Mark, take};
use crate::syntax::tokens::with_stream;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Expr, Stmt, parse_quote};

/// What ejected code calls each name of the runtime that it can do without.
const STANDARD: [(&str, &str); 11] = [
    ("drop", "drop"),
    ("identity", "std::convert::identity"),
    ("into_iter", "IntoIterator::into_iter"),
    ("next", "Iterator::next"),
    ("new_unchecked", "std::pin::Pin::new_unchecked"),
    ("Some", "Some"),
    ("None", "None"),
    ("First", "Ok"),
    ("Later", "Err"),
    ("type_only", "type_only"),
    ("require_primitive_operands", "require_primitive_operands"),
];

fn standard(name: &str) -> Option<syn::Path> {
    STANDARD.iter().find(|(own, _)| *own == name).and_then(|(_, path)| syn::parse_str(path).ok())
}

impl Printer<'_> {
    /// An item of the prelude, given by its path in `core`.
    pub fn prelude(&self, path: &str) -> Expr {
        let path = match self.purpose {
            Purpose::Attribute => format!("::core::{path}"),
            _ => path.rsplit("::").take(1).collect(),
        };
        syn::parse_str(&path).expect("it is a path")
    }

    pub fn runtime_path(&mut self, path: &mut syn::Path) {
        let Some(name) =
            self.known.runtime_name(path).filter(|_| self.purpose != Purpose::Attribute)
        else {
            return;
        };
        match standard(&name) {
            Some(standard) if self.purpose == Purpose::Eject => *path = standard,
            Some(_) => {}
            None => {
                let (analysis, span) = (self.known.analysis, path.segments[0].ident.span());
                let span =
                    if span.byte_range().is_empty() { analysis.source.name.span() } else { span };
                self.refuse(span, "an operand is used both before and after an await in its expression, in an order that plain code cannot keep: bind the awaited value with `let` first");
            }
        }
    }

    pub fn visit_runtime_callee(&mut self, call: &mut syn::ExprCall) {
        if let Expr::Path(callee) = &mut *call.func {
            self.runtime_path(&mut callee.path);
        }
    }

    /// The calls that are written otherwise than as a call.
    pub fn runtime_call(&mut self, name: &str, call: &mut syn::ExprCall) -> Option<Expr> {
        let is_ejected = self.purpose == Purpose::Eject;
        Some(match (name, call.args.first_mut()) {
            // A probe has shown that the macro declares nothing.
            ("drop", Some(only))
                if is_ejected && matches!(Mark::of(only), Some(Mark::Macro(_))) =>
            {
                self.expr(take(only))
            }
            ("type_only", None) if is_ejected => parse_quote!(unreachable!()),
            ("new_unchecked", Some(borrow)) => {
                self.lends = true;
                let borrow = self.expr(take(borrow));
                self.visit_runtime_callee(call);
                self.pins = true;
                let pinned = applied(take(&mut call.func), borrow);
                parse_quote!(unsafe { #pinned })
            }
            _ => return None,
        })
    }

    /// The same for the input of a `select!`.
    pub fn without_runtime(&self, tokens: TokenStream) -> TokenStream {
        let (mut rest, mut out) = (tokens.into_iter(), TokenStream::new());
        while let Some(token) = rest.next() {
            match token {
                TokenTree::Ident(word)
                    if self.purpose == Purpose::Eject && word == self.known.analysis.body.fsm =>
                {
                    rest.nth(2).and_then(|name| standard(&name.to_string())).to_tokens(&mut out);
                }
                TokenTree::Group(group) => {
                    with_stream(&group, self.without_runtime(group.stream())).to_tokens(&mut out)
                }
                other => other.to_tokens(&mut out),
            }
        }
        out
    }

    /// A macro call whose hidden temporaries would have to last across an await point.
    pub fn without_temporaries(&mut self, call: Expr, number: VarId, span: Span) -> Expr {
        if self.purpose == Purpose::Attribute {
            self.refuse(span, "this macro may leave temporaries that last across the await, and the enum has no field for them: bind its value with `let` first");
        }
        self.probed_macro(call, number)
    }

    /// Says why the `unsafe` in the next statement is sound.
    pub fn explain_unsafe(&mut self, out: &mut Vec<Stmt>) {
        let listed = |vars: std::collections::BTreeSet<VarId>| {
            Vec::from_iter(vars.into_iter().map(|var| format!("`{}`", self.names[var])))
                .join(" and ")
        };
        let (placed, lent) =
            (listed(std::mem::take(&mut self.placed)), listed(std::mem::take(&mut self.lent)));
        let reasons = [
            (!placed.is_empty())
                .then(|| format!("The machine is pinned, and its room for {placed} is empty.")),
            (!lent.is_empty())
                .then(|| format!("rustc accepted this borrow of {lent} in the `async fn`.")),
            std::mem::take(&mut self.pins)
                .then(|| "What is pinned here is never moved, as under `pin!`.".to_owned()),
        ];
        let (comment, mut prefix) = (format_ident!("{COMMENT}"), "SAFETY: ");
        for reason in reasons.into_iter().flatten().filter(|_| self.purpose == Purpose::Eject) {
            let text = format!("{}{reason}", std::mem::take(&mut prefix));
            out.push(marks::statement(Expr::Verbatim(quote!(#comment!(#text)))));
        }
    }
}
