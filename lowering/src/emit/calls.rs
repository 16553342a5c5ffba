//! Writes a call that may move its receiver out of a slot, so that rustc decides.
//!
//! ```text
//! x.method(a)   =>   apply!(Call(x.bind(probe!(*x.ptr, |receiver, (b,)| receiver.value.method(b)))), a)
//! ```

use super::Emitter;
use super::declarations::number;
use super::expressions::along;
use crate::flow::How;
use crate::marks::{self, Mark, take};
use crate::places::{Step, Usage, operands};
use crate::residence::Lingers;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Expr;

/// A call without its receiver.
struct Shape {
    /// `.method::<T>`, or nothing for a call of a closure.
    method: Option<TokenStream>,
    /// The name of the method. Panics in the callee are reported there.
    span: Span,
    parentheses: Span,
    /// The parameters of the probe, and the arguments that it passes.
    parameters: Vec<TokenStream>,
    passed: Vec<TokenStream>,
    /// The values of the parameters, and if they are needed early, their types.
    arguments: Vec<TokenStream>,
    like: Option<TokenStream>,
}

impl Emitter<'_, '_> {
    /// A closure takes its signature from the call, so it is written inside the probe. What it
    /// captures is handed in as an argument.
    fn shape(&mut self, call: &mut Expr) -> Shape {
        let (method, span, parentheses) = match &*call {
            Expr::MethodCall(syn::ExprMethodCall {
                dot_token,
                method,
                turbofish,
                paren_token,
                ..
            }) => (
                Some(quote!(#dot_token #method #turbofish)),
                method.span(),
                paren_token.span.join(),
            ),
            Expr::Call(e) => (None, e.paren_token.span.join(), e.paren_token.span.join()),
            _ => unreachable!("only calls have a receiver"),
        };
        let mut shape = Shape {
            method,
            span,
            parentheses,
            parameters: Vec::new(),
            passed: Vec::new(),
            arguments: Vec::new(),
            like: None,
        };
        let (fsm, mut likes, mut has_closure) = (&self.names.fsm, Vec::new(), false);
        let mut all = operands(call, &self.analysis.body);
        // An argument whose type is settled early is coerced late, which only the last can afford.
        let last = all.iter_mut().rposition(|(argument, _)| !marks::is_closure(argument));
        for (index, (argument, _)) in all.into_iter().enumerate().skip(1) {
            let names = self.names;
            let next = |shape: &Shape| names.local(&format!("argument{}", shape.parameters.len()));
            if let (true, Some(Mark::Closure(id))) =
                (marks::is_closure(argument), Mark::of(argument))
            {
                let (handed, closure) =
                    self.closure_parts(id, take(marks::inside(argument).swap_remove(0)), true);
                has_closure = true;
                if handed.is_empty() {
                    shape.passed.push(closure.into_token_stream());
                    continue;
                }
                // One argument, which drops its parts in the order in which the closure would.
                let (name, (pats, values)): (_, (Vec<_>, Vec<_>)) =
                    (next(&shape), handed.into_iter().unzip());
                shape.passed.push(quote!({ let (#(#pats,)*) = #name; #closure }));
                shape.parameters.push(name.into_token_stream());
                shape.arguments.push(quote!((#(#values,)*)));
                likes.push(quote!((#(#values,)*)));
                continue;
            }
            let name = next(&shape).into_token_stream();
            let unique = marks::any(
                |finder| finder.visit_expr_mut(argument),
                |part| matches!(Mark::of(part), Some(Mark::Closure(_) | Mark::Macro(_))),
            );
            let value = self.written(take(argument)).into_token_stream();
            likes.push(if unique || Some(index) != last {
                quote!(#fsm::ghost())
            } else {
                value.clone()
            });
            shape.arguments.push(value);
            shape.parameters.push(name.clone());
            shape.passed.push(name);
        }
        shape.like = has_closure.then(|| quote!(like (#(#likes,)*),));
        shape
    }

    /// `|receiver, arguments| call`, on the part of the receiver that `path` leads to.
    fn probe_closure(&self, shape: &Shape, field: TokenStream, path: &[Step]) -> TokenStream {
        let (receiver, Shape { method, parameters, passed, .. }) =
            (self.names.local("receiver"), shape);
        let (place, passed) = (
            along(quote!(#receiver #field), path),
            quote_spanned!(shape.parentheses=> (#(#passed),*)),
        );
        let callee = if method.is_some() { quote!(#place #method) } else { quote!((#place)) };
        quote!(|#receiver, (#(#parameters,)*)| #callee #passed)
    }

    fn probe(&self, shape: &Shape, place: &Expr, path: &[Step]) -> TokenStream {
        let (fsm, like, closure) =
            (&self.names.fsm, &shape.like, self.probe_closure(shape, quote!(.value), path));
        let name = syn::Ident::new(&fsm.to_string(), fsm.span().located_at(shape.span));
        quote_spanned!(shape.span=> #name::probe!(#place, #like #closure))
    }

    /// The call on a field, waiting for its arguments.
    fn bind_field(&mut self, shape: &Shape, field: &mut Expr) -> TokenStream {
        let (index, site, span) = self.site_of(field).expect("the field is of a variable");
        let (fsm, handle, whole) =
            (&self.names.fsm, self.handle(site.var, span), self.variable(site.var, span));
        let borrowing = self.probe(shape, &whole, &site.path);
        let Some(flag) = site.part.map(number) else {
            return quote!(#fsm::Call(#handle.bind_within(#borrowing)));
        };
        self.in_place(field);
        let mut moving = self.probe(shape, field, &[]);
        if site.part.is_some_and(|part| self.analysis.flow.is_only_called(part)) {
            let token = self.call_token(index);
            self.repeated_calls.push((index, self.probe_closure(shape, quote!(), &site.path)));
            moving.extend(quote!(.same(#token)));
            let owners =
                (0..site.path.len()).map(|steps| along(quote!((#whole)), &site.path[..steps]));
            moving = quote_spanned!(shape.span=> #fsm::not_behind!(#moving #(, #owners)*));
        }
        quote!(#handle.bind_part(#flag, || &raw const #field, #moving, #borrowing))
    }

    pub(super) fn probed_call(&mut self, call: &mut Expr) -> Option<Expr> {
        let (receiver, _) = operands(call, &self.analysis.body)
            .into_iter()
            .next()
            .filter(|(_, usage)| *usage == Usage::Receiver)?;
        let (index, site, span) =
            self.moving_site(receiver).filter(|(_, site, _)| site.how == How::Call)?;
        let (fsm, mut receiver) = (&self.names.fsm, std::mem::replace(receiver, marks::tuple([])));
        let shape = self.shape(call);
        let arguments = &shape.arguments;
        if !site.path.is_empty() {
            let bound = self.bind_field(&shape, &mut receiver);
            return Some(Expr::Verbatim(quote!(#fsm::apply!(#bound #(, #arguments)*))));
        }
        let is_witnessed = self
            .analysis
            .residence
            .slot(site.var)
            .is_some_and(|slot| slot.lingers == Lingers::IfBorrowedAt(index));
        let token = is_witnessed.then(|| self.call_token(index)).into_iter();
        self.repeated_calls
            .extend(is_witnessed.then(|| (index, self.probe_closure(&shape, quote!(), &[]))));
        let handle = self.handle(site.var, span);
        Some(Expr::Verbatim(match call {
            Expr::MethodCall(e)
                if e.turbofish.is_none() && shape.like.is_none() && !self.in_foreign_macro =>
            {
                let (method, name) = (&e.method, syn::Ident::new(&fsm.to_string(), shape.span));
                quote_spanned!(shape.span=> #name::call!(#handle.#method(#(#arguments),*) #(, #token)*))
            }
            _ => {
                let place = self.variable(site.var, span);
                let probe = self.probe(&shape, &place, &[]);
                quote!(#fsm::apply!(#fsm::Call(#handle.bind(#probe #(.same(#token))*)) #(, #arguments)*))
            }
        }))
    }

    /// Evaluates the receiver of a call whose arguments come after an await.
    pub(super) fn bind(&mut self, mut call: Expr) -> Expr {
        let mut receiver = std::mem::replace(
            operands(&mut call, &self.analysis.body).swap_remove(0).0,
            marks::tuple([]),
        );
        let (_, site, span) =
            self.site_of(&mut receiver).expect("a bound receiver starts at a variable");
        let (fsm, shape) = (&self.names.fsm, self.shape(&mut call));
        if !site.path.is_empty() {
            return Expr::Verbatim(self.bind_field(&shape, &mut receiver));
        }
        let (handle, place) = (self.handle(site.var, span), self.variable(site.var, span));
        let probe = self.probe(&shape, &place, &[]);
        Expr::Verbatim(quote!(#fsm::Call(#handle.bind(#probe))))
    }
}
