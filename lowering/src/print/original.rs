//! Writes the copy of the body that rustc lowers itself.
//!
//! The machine never runs it. rustc checks its borrows, takes the machine's lifetimes and auto
//! traits from it, and reports the user's mistakes in it. `compare` runs it.
//!
//! ```text
//! async fn f(&self, a: A) -> T { body }   =>   |(this, (a, ()))| async move { let this = this; let a = a; body }
//! ```

use crate::ir::marks::{self, take, ungroup};
use crate::passes::Analysis;
use crate::syntax::names::hidden;
use crate::syntax::options::Edition;

use crate::passes::resolve::{assertion::default_message, macros::name_of};
use crate::syntax::tokens::{each_name, format_captures, is_punct, unraw};
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, parse_quote};

/// Appends a named argument to the input of a formatting macro.
pub fn with_argument(input: TokenStream, argument: TokenStream) -> TokenStream {
    let comma = (!is_punct(input.clone().into_iter().last().as_ref(), ',')).then(|| quote!(,));
    quote!(#input #comma #argument)
}

struct Copier<'a> {
    /// What `self` is called, since a closure cannot bind that name.
    this: Option<&'a Ident>,
    edition: Edition,
}

pub fn closure(analysis: &Analysis, this: &Ident, output: &TokenStream) -> TokenStream {
    let (source, fsm) = (&analysis.source, &analysis.body.fsm);
    let has_self = source.parameters.iter().any(|parameter| parameter.name == "self");
    let mut block = source.block.clone();
    let edition = analysis.body.options.edition;

    Copier { this: has_self.then_some(this), edition }.visit_block_mut(&mut block);

    if let [syn::Stmt::Expr(_, None)] = block.stmts[..] {
        // Without a statement, the user's braces would be reported as unnecessary.
        block.stmts.insert(0, parse_quote!(let () = ();));
    }

    let (mut arguments, mut bindings) = (Vec::new(), Vec::new());
    for parameter in &source.parameters {
        let (attrs, mutable) = (&parameter.attrs, parameter.mutable.then(|| quote!(mut)));
        let name = if parameter.name == "self" { this.clone() } else { parameter.name.clone() };
        if source.captured {
            arguments.push(quote!(mut #name));
            continue;
        }
        let argument = hidden(&unraw(&name));
        arguments.push(argument.to_token_stream());
        bindings.push(match &parameter.pattern {
            Some(pattern) => quote!(#[allow(unused_mut)] let mut #argument = #argument; #(#attrs)* let #pattern = #argument;),
            None if parameter.name == "self" => quote!(#[allow(unused_variables)] let #mutable #name = #argument;),
            None => {
                let mutable = parameter.mutable.then(|| syn::token::Mut(name.span()));
                quote!(#(#attrs)* let #mutable #name = #argument;)
            }
        });
    }
    let arguments = arguments.iter().rfold(quote!(()), |rest, first| quote!((#first, #rest)));
    let allow = source.captured.then(|| quote!(#[allow(unused_mut)]));
    quote! {
        |#allow #arguments| async move {
            #(#bindings)*
            #[allow(unreachable_code)]
            if false {
                return #fsm::type_only::<#output>();
            }
            #block
        }
    }
}

impl Copier<'_> {
    fn this_at(&self, token: &Ident) -> Option<Ident> {
        let this = self.this.filter(|_| token == "self")?;
        Some(Ident::new(&this.to_string(), this.span().located_at(token.span())))
    }

    fn rename(&self, tokens: TokenStream) -> TokenStream {
        let (list, mut formats_self): (Vec<TokenTree>, bool) =
            (tokens.into_iter().collect(), false);
        let renamed = list.iter().enumerate().map(|(index, token)| match token {
            TokenTree::Ident(word)
                if !(is_punct(list.get(index + 1), ':') && is_punct(list.get(index + 2), ':')) =>
            {
                self.this_at(word).map_or(token.clone(), Into::into)
            }
            TokenTree::Literal(literal) => {
                formats_self |= format_captures(literal).iter().any(|name| name == "self");
                token.clone()
            }
            TokenTree::Group(group) => {
                let mut renamed = Group::new(group.delimiter(), self.rename(group.stream()));
                renamed.set_span(group.span());
                renamed.into()
            }
            _ => token.clone(),
        });
        let (renamed, this): (TokenStream, _) = (renamed.collect(), self.this);
        if formats_self { with_argument(renamed, quote!(self = #this)) } else { renamed }
    }
}

impl VisitMut for Copier<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Group(group) = expr {
            *expr = ungroup(take(&mut group.expr));
            return self.visit_expr_mut(expr);
        }
        if let Some(this) = marks::ident_of(expr).and_then(|name| self.this_at(name)) {
            return *expr = marks::path(this);
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let mut mentions_self = false;
        each_name(call.tokens.clone(), &mut |name, _| mentions_self |= name == "self");
        if mentions_self && self.this.is_some() && name_of(call).0 != "stringify" {
            let (message, renamed) =
                (default_message(call, self.edition), self.rename(call.tokens.clone()));
            call.tokens = message.into_iter().fold(renamed, with_argument);
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
