//! Finds the async blocks of a function, and writes each as a function of what it captures.

use super::Subject;
use crate::ir::body::Var;
use crate::ir::graph::code::value_of;
use crate::ir::graph::text::extent;
use crate::ir::marks::{self, Descend, Mark};
use crate::passes::{Source, resolved};
use crate::syntax::options::Options;
use crate::syntax::tokens::{each_list, unraw};
use proc_macro2::{Ident, TokenTree};
use quote::ToTokens;
use std::collections::HashMap;
use syn::visit_mut::VisitMut;
use syn::{Expr, ExprAsync, FnArg, ItemFn, parse_quote};

impl Subject {
    /// The async blocks in the function, which need not be `async` itself, in source order.
    pub fn blocks(&self, options: &Options) -> Vec<Self> {
        let mut written = HashMap::new();
        each_list(self.function.block.to_token_stream(), &mut |list| {
            for (index, keyword) in list.iter().enumerate() {
                if matches!(keyword, TokenTree::Ident(word) if word == "async") {
                    let parse =
                        |length| syn::parse2(list[index..].iter().take(length).cloned().collect());
                    let block: Option<ExprAsync> = parse(2).or_else(|_| parse(3)).ok();
                    written.extend(block.map(|block| (keyword.span().start(), block)));
                }
            }
        });
        if written.is_empty() {
            return Vec::new();
        }
        let options = super::configuration::everything(&self.function, options);
        let mut source = Source::of(&self.function, &options);
        let Ok(mut resolved) = resolved(&mut source, &options) else { return Vec::new() };
        for (&var, parameter) in resolved.parameters.iter().zip(source.parameters) {
            resolved.body.vars[var].ty = parameter.ty;
        }
        let (body, mut blocks) = (&resolved.body, Vec::new());
        let mut visit = |expr: &mut Expr| {
            if let Some(Mark::Closure(id)) = Mark::of(expr)
                && let [Expr::Async(block)] = &marks::inside(expr)[..]
                && let Some(block) = written.remove(&block.async_token.span.start())
            {
                let (mut captures, mut seen) = (Vec::new(), Vec::new());
                marks::descend(expr, &mut |part| {
                    if let Some((var, name)) = value_of(part).zip(marks::ident_of(part))
                        && var < body.closures[id]
                        && !seen.contains(&var)
                    {
                        seen.push(var);
                        captures.push(capture(&body.vars[var], name, block.capture.is_some()));
                    }
                    true
                });
                blocks.push(self.block(block, captures));
            }
            true
        };
        Descend(&mut visit).visit_block_mut(&mut resolved.block);
        blocks.sort_by_key(|block| block.block.map(|(extent, _)| extent.start));
        blocks
    }

    fn block(&self, block: ExprAsync, captures: Vec<FnArg>) -> Self {
        let (outer, keyword) = (&self.function.sig, block.async_token.span);
        let name = Ident::new(&format!("{}_block", unraw(&outer.ident)), keyword);
        let mut function: ItemFn = parse_quote!(async fn #name() -> _ {});
        let whole = extent(syn::spanned::Spanned::span(&block));
        (function.sig.generics, function.sig.inputs) =
            (outer.generics.clone(), captures.into_iter().collect());
        *function.block = block.block;
        Self { function, block: Some((whole, block.capture.is_some())), ..self.clone() }
    }
}

/// A captured variable as a parameter, placed where the block first names it.
fn capture(var: &Var, first_use: &Ident, moves: bool) -> FnArg {
    let (mut name, mutability) = (var.ident.clone(), var.mutable.then(syn::token::Mut::default));
    name.set_span(first_use.span());
    let ty = var.ty.clone().filter(|_| moves).unwrap_or_else(|| parse_quote!(_));
    parse_quote!(#mutability #name: #ty)
}
