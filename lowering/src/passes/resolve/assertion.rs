//! Opens the assert family, whose message is evaluated only on failure.
//!
//! ```text
//! assert!(a.await, "{}", b.await)   =>   if !(a.await) { assert!(false, "{}", b.await) }
//! ```

use super::Resolver;
use super::template::{Syntax, Template};
use crate::ir::body::{MacroKind, Role};
use crate::ir::marks::{self, Mark};
use crate::syntax::options::Edition;
use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::ParseStream;
use syn::{Expr, Macro, Token, parse_quote};

/// The operands of an assertion, and its message.
fn parts(call: &Macro, operands: usize) -> Option<(Vec<Expr>, TokenStream)> {
    let parser = |input: ParseStream| {
        let operand = |_| Ok((input.parse()?, input.parse::<Option<Token![,]>>()?).0);
        Ok(((0..operands).map(operand).collect::<syn::Result<_>>()?, input.parse()?))
    };
    call.parse_body_with(parser).ok()
}

/// The message that `assert!` would make of its condition, if the call gives none.
pub fn default_message(call: &Macro, edition: Edition) -> Option<TokenStream> {
    let (name, span) = super::macros::name_of(call);
    let (operands, message) =
        parts(call, 1).filter(|_| name == "assert" || name == "debug_assert")?;
    let text = format!("assertion failed: {}", super::quotation::condition(&operands[0]));
    let text =
        if edition == Edition::E2018 { text } else { text.replace('{', "{{").replace('}', "}}") };
    let literal = syn::LitStr::new(&text, span);
    message.is_empty().then(|| quote!(#literal))
}

impl Resolver<'_, '_> {
    pub(super) fn quotation(&self, call: &Macro) -> Option<TokenStream> {
        default_message(call, self.body.options.edition_at(super::macros::name_of(call).1))
    }

    pub(super) fn assertion(&mut self, call: &Macro, name: &str) -> Option<Expr> {
        let compares = !name.ends_with("assert");
        let (operands, message) = parts(call, 1 + usize::from(compares))?;
        self.confirm(call);
        let mut expr = if !compares {
            let message = self.quotation(call).unwrap_or(message);
            let failed =
                marks::unary(parse_quote!(!), marks::paren(self.argument(operands[0].clone())));
            let failure = Mark::Never.around(
                [self.failure(call, quote!(false, #message))],
                proc_macro2::Span::call_site(),
            );
            when(failed, failure)
        } else if self.splits(&message) {
            let (fsm, equal) = (self.body.fsm.clone(), name.ends_with("_ne"));
            let [left, right] = ["left", "right"].map(|name| self.body.names.fresh(name));
            let mut expr: Expr =
                parse_quote!(match () { (#left, #right) => if (*#left == *#right) == #equal {} });
            let Expr::Match(both) = &mut expr else { return None };
            *both.expr = marks::tuple(
                operands.into_iter().map(|operand| marks::borrow(self.argument(operand), false)),
            );
            self.scoped(|this| {
                let arm = &mut both.arms[0];
                this.bind(&mut arm.pat, false);
                let Expr::If(test) = &mut *arm.body else { return };
                *test.cond = this.argument(marks::take(&mut test.cond));
                let failure = this.in_order(
                    call,
                    quote!(#fsm::Compared(#left, #equal), #fsm::Compared(#right, #equal), #message),
                );
                test.then_branch.stmts.push(marks::statement(failure));
            });
            expr
        } else {
            self.in_order(call, call.tokens.clone())
        };
        if name.starts_with("debug_") {
            expr = when(self.argument(parse_quote!(::core::cfg!(debug_assertions))), expr);
        }
        Some(expr)
    }

    /// A call that is sure to fail, as an expression of type `!`.
    fn failure(&mut self, call: &Macro, tokens: TokenStream) -> Expr {
        let type_only =
            marks::call(self.body.runtime("type_only"), [], proc_macro2::Span::call_site());
        marks::sequence(self.in_order(call, tokens), type_only)
    }

    /// The same macro, on input whose awaits all come before what it may skip.
    fn in_order(&mut self, call: &Macro, tokens: TokenStream) -> Expr {
        let call = Macro { tokens, ..call.clone() };
        let mut template = Template::new(Syntax::Format, Role::Formatted, self.body.vars.next_id());
        let pieces = self.input(&call, true, &mut template);
        self.register(call, MacroKind::Opened { scoped: false }, pieces, template, false)
    }
}

fn when(condition: Expr, then: Expr) -> Expr {
    let then_branch = marks::braces(vec![marks::statement(then)]);
    Expr::If(syn::ExprIf {
        attrs: Vec::new(),
        if_token: Default::default(),
        cond: Box::new(condition),
        then_branch,
        else_branch: None,
    })
}
