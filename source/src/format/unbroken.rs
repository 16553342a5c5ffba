//! Keeps on one line what prettyplease would break to no purpose, by putting one stand-in for it.
//!
//! ```text
//! machine.goto(..)      Rooms::<_, _, 5>(..)      -> impl Future<Output = T> + StateMachine
//! ^^^^^^^^^^^^          ^^^^^^^^^^^^^^^^             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
//! ```

use super::one_line;
use super::stand_in::StandIns;
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ReturnType, parse_quote};

/// What is wider than this is better broken.
const WIDEST: usize = 100;

pub struct Joiner<'a>(pub &'a mut StandIns);

impl Joiner<'_> {
    /// A stand-in for the value of `const _: _ = value;` or `type T = value;`.
    fn value_of(&mut self, item: proc_macro2::TokenStream) -> Option<syn::Ident> {
        let printed = one_line(&prettyplease::unparse(&syn::parse2(item).ok()?));
        let text = printed.split_once("= ")?.1.strip_suffix(';')?;
        let fits = text.len() <= WIDEST && !self.0.any_in(text);
        fits.then(|| self.0.add("", text.to_owned(), ""))
    }
}

impl VisitMut for Joiner<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            Expr::MethodCall(call) if call.turbofish.is_none() && call.attrs.is_empty() => {
                let (Expr::Path(receiver), method) = (&*call.receiver, &call.method) else {
                    return;
                };
                if let Some(name) = self.value_of(quote!(const _: _ = #receiver.#method;)) {
                    let args = std::mem::take(&mut call.args);
                    *expr = Expr::Call(syn::ExprCall { args, ..parse_quote!(#name()) });
                }
            }
            Expr::Path(path) if path.path.segments.iter().any(|s| !s.arguments.is_none()) => {
                if let Some(name) = self.value_of(quote!(const _: _ = #path;)) {
                    *expr = parse_quote!(#name);
                }
            }
            _ => {}
        }
    }

    fn visit_signature_mut(&mut self, signature: &mut syn::Signature) {
        if let ReturnType::Type(_, output) = &mut signature.output
            && let Some(name) = self.value_of(quote!(type T = #output;))
        {
            **output = parse_quote!(#name);
        }
    }
}
