//! Writes the body as it was split, in a closure and with markers, for `eject` to ask rustc about.
//!
//! | Probe | Marker | What rustc tells |
//! |---|---|---|
//! | `Types` | `__fsm_value` after each value is made, `__fsm_exit` at each await point | In MIR: each type, and what is left to drop |
//! | `Uses` | `__fsm_use` lends each value as shared where it is used | An error where it is moved or changed |
//! | `Borrows` | `__fsm_borrowed` borrows or assigns each value at each await point | An error if it is borrowed there |

use super::expressions::witness;
use super::statements::{Printer, Probe, Purpose};
use crate::ir::ids::{PointId, VarId};
use crate::ir::marks;
use crate::passes::Analysis;
use crate::syntax::names::hidden;
use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{Expr, Stmt, parse_quote};

/// The number of the value that an await point is given, before it becomes a future.
pub fn awaited(analysis: &Analysis, point: PointId) -> usize {
    analysis.body.vars.len() + point.0
}

impl Printer<'_> {
    fn marker(&self, name: &str, numbers: &[usize]) -> TokenStream {
        let name = quote::format_ident!("__fsm_{name}");
        let numbers =
            [self.number].into_iter().chain(numbers.iter().copied()).map(Literal::usize_unsuffixed);
        if name == "__fsm_exit" {
            quote!(#name::<#(#numbers),*>)
        } else {
            quote!(#name::<#(#numbers,)* _>)
        }
    }

    fn value_marker(&self, number: usize, name: &syn::Ident) -> Option<Stmt> {
        let marker = self.marker("value", &[number]);
        (self.purpose == Purpose::Probe(Probe::Types))
            .then(|| parse_quote!(#marker(&raw const #name);))
    }

    /// What follows when a variable has got a value.
    pub fn registration(&self, var: VarId) -> Option<Stmt> {
        self.value_marker(var.0, &self.names[var])
            .filter(|_| self.known.is_tracked(var) && !self.in_closure)
    }

    pub fn probed_use(&self, var: VarId, span: Span) -> Option<Expr> {
        let site = self
            .known
            .site_at(var, span)
            .filter(|_| self.probes_uses && self.known.is_tracked(var))?;
        let (marker, name) = (self.marker("use", &[site]), &self.names[var]);
        Some(parse_quote!((*#marker(&raw const #name))))
    }

    /// An exit right after a macro call shows whether that leaves a temporary to drop.
    pub fn probed_macro(&self, call: Expr, number: VarId) -> Expr {
        let (value, exit) =
            (hidden("__fsm_made"), self.known.analysis.body.points.len() + number.0);
        let Some(registration) = self.value_marker(number.0, &value) else { return call };
        let exit = self.marker("exit", &[exit]);
        let mut test: syn::ExprMatch =
            parse_quote!(match () { #value => { #registration #exit(); #value } });
        *test.expr = call;
        Expr::Match(test)
    }

    pub fn probed_await(&mut self, id: PointId, future: Expr, out: &mut Vec<Stmt>) {
        let (analysis, fsm) = (self.known.analysis, &self.known.analysis.body.fsm);
        let (point, [given, made]) =
            (&analysis.body.points[id], ["__fsm_given", "__fsm_future"].map(hidden));
        self.names_temporaries = true;
        let value = self.value(future, out, |this, future| this.visit_expr_mut(future));
        out.push(Stmt::Local(marks::local(marks::binding(given.clone()), value)));
        out.extend(self.value_marker(awaited(analysis, id), &given));
        out.push(parse_quote!(let #made = ::core::future::IntoFuture::into_future(#given);));
        out.extend(self.value_marker(point.future.0, &made));
        let exit = self.marker("exit", &[id.0]);
        out.push(parse_quote!(#exit();));
        for &(var, is_held) in self.asked.get(id.0).into_iter().flatten() {
            let (marker, name) = (self.marker("borrowed", &[id.0, var.0]), &self.names[var]);
            // A borrow would keep alive what a value that is no longer used points at.
            out.push(match is_held {
                true => parse_quote!(#marker(&mut #name);),
                false => parse_quote!(if __fsm_maybe() { #name = #marker(#fsm::type_only()); }),
            });
        }
        let output = &self.names[point.output];
        out.push(parse_quote!(let mut #output = #fsm::output(#made);));
        out.extend(self.registration(point.output));
    }

    /// The markers, and what the checks need of the runtime.
    pub fn probe_items(&self) -> TokenStream {
        let (body, witnesses) =
            (&self.known.analysis.body, self.witnesses.iter().map(|&ty| witness(ty)));
        let (fsm, mut names) = (&body.fsm, body.standard_names.clone());
        names.extend(
            ["drop", "Box", "Some", "None", "Ok", "Err", "Iterator", "IntoIterator", "unreachable"]
                .map(hidden),
        );
        // A glob import makes a name ambiguous, and so an error, where it means something else.
        let standard = names.iter().filter(|name| *name != "cfg").map(|name| {
            let from = match name.to_string().as_str() {
                "pin" => quote!(pin),
                "drop" | "Box" | "Some" | "None" | "Ok" | "Err" | "Iterator" | "IntoIterator" => {
                    quote!(prelude::v1)
                }
                _ => quote!(self),
            };
            let path = if from.to_string() == "self" {
                quote!(::std::#name)
            } else {
                quote!(::std::#from::#name)
            };
            quote!({ mod standard { pub use #path; } use standard::*; use #name as _; })
        });
        quote! {
            #[inline(never)]
            fn __fsm_value<const F: usize, const N: usize, T>(_: *const T) {}
            #[inline(never)]
            fn __fsm_exit<const F: usize, const N: usize>() {}
            fn __fsm_use<'a, const F: usize, const N: usize, T>(_: *const T) -> &'a T { loop {} }
            fn __fsm_borrowed<const F: usize, const E: usize, const N: usize, T>(value: T) -> T { value }
            fn __fsm_maybe() -> bool { true }
            mod #fsm {
                pub use ::core::convert::identity;
                pub use ::core::iter::{IntoIterator, Iterator};
                pub use ::core::mem::drop;
                pub use ::core::option::Option::{None, Some};
                pub use ::core::pin::Pin;
                pub use ::core::result::Result::{Err as Later, Ok as First};
                pub fn type_only<T>() -> T { loop {} }
                pub fn never(_: ::core::convert::Infallible) -> ! { loop {} }
                pub fn output<F: ::core::future::Future>(_: F) -> F::Output { loop {} }
                #[diagnostic::on_unimplemented(message = "the left side of this operator is evaluated before its right side awaits: bind the awaited value with `let` first")]
                pub trait Primitive {}
                macro_rules! primitive { ($($ty:ty)*) => { $(impl Primitive for $ty {})* } }
                primitive!(bool f32 f64 u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
                pub fn require_primitive_operands<L: Primitive, R: Primitive>(_: *const L, _: R) {}
                pub struct Ty<T> { pub of: ::core::marker::PhantomData<fn(T) -> T> }
                impl<T> Ty<T> {
                    pub const NEW: Self = Self { of: ::core::marker::PhantomData };
                    pub fn check(self, value: T) -> T { value }
                    pub fn type_only(self) -> T { loop {} }
                }
                macro_rules! ty { ($outer:ident) => { (#fsm::Ty { of: ::core::marker::PhantomData, ..$outer }) } }
                macro_rules! typed { ($($all:tt)*) => { 'typed: { break 'typed; $($all)* } } }
                macro_rules! pins_in_place {
                    ($($pin:tt)*) => { #fsm::typed! { let value = (); $($pin)*!(value); let _: ::core::pin::Pin<&mut ()> = value; } }
                }
                pub(crate) use {pins_in_place, ty, typed};
            }
            #(#standard)*
            #(let #witnesses = #fsm::Ty::NEW;)*
        }
    }
}
