//! Makes a named enum a `StateMachine`. None of what is written here is `unsafe`.

use crate::syntax::names::hidden;
use crate::syntax::tokens::unraw;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, GenericParam, Generics, Type};

/// A variant's name, the span that gives its line, and its fields in drop order.
pub type Variant = (Ident, Span, Vec<(Ident, Type)>);

/// What the runtime is told about an enum.
pub struct Inspection<'a> {
    pub name: &'a Ident,
    /// With all bounds and the `where` clause.
    pub generics: &'a Generics,
    pub function: &'a Ident,
    pub output: &'a Type,
    /// `Start`, then the await points in source order. The first field of each point is its future.
    pub states: Vec<Variant>,
    /// An expression that makes rustc's own future from variables named as the fields of `Start`.
    pub native: TokenStream,
    pub max_size: Option<&'a (Span, Expr)>,
}

impl Inspection<'_> {
    /// The items that give the enum its tables.
    pub fn implementation(&self) -> TokenStream {
        let (fsm, machine, future) = (runtime(), hidden("machine"), hidden("future"));
        let (tables, native) = (self.tables(), &self.native);
        let variants = Vec::from_iter(self.states.iter().map(|(name, ..)| name));
        let rows = (0..variants.len()).map(Literal::usize_unsuffixed);
        let done = Literal::usize_unsuffixed(variants.len());
        let (start, points) = (variants[0], &variants[1..]);
        let parameters = self.states[0].2.iter().map(|(name, _)| name);
        let futures = self.states[1..].iter().map(|(.., fields)| &fields[0].0);
        let named = self.header(quote!(#fsm::Named));
        let state_machine = self.header(quote!(::explicit_fsm::StateMachine));
        quote! {
            #[allow(warnings, unused, non_shorthand_field_patterns, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
            #named {
                const VARIANTS: #fsm::Variants = #tables;

                fn finished() -> Self {
                    Self::Done
                }

                fn row_of(#machine: &Self) -> ::core::primitive::usize {
                    match #machine {
                        #(Self::#variants { .. } => #rows,)*
                        _ => #done,
                    }
                }

                fn awaited_by(#machine: &Self) -> ::core::option::Option<#fsm::Borrowed<'_>> {
                    match #machine {
                        #(Self::#points { #futures: #future, .. } => #fsm::machine_within!(#future),)*
                        _ => #fsm::None,
                    }
                }

                fn native_for(
                    #machine: Self,
                ) -> ::core::option::Option<impl ::core::future::Future<Output = Self::Output>> {
                    let Self::#start { #(#parameters,)* .. } = #machine else { return #fsm::None };
                    #fsm::Some(#native)
                }
            }

            #state_machine {}
        }
    }

    /// The statements that check `max_size`, for the function that makes the machine.
    pub fn budget(&self) -> TokenStream {
        let Some((span, bytes)) = self.max_size else { return TokenStream::new() };
        // The function may leave a lifetime without a name.
        let arguments = self.generics.params.iter().map(|parameter| match parameter {
            GenericParam::Lifetime(_) => quote!('_),
            GenericParam::Type(parameter) => parameter.ident.to_token_stream(),
            GenericParam::Const(parameter) => parameter.ident.to_token_stream(),
        });
        let name = self.name;
        let check = quote_spanned! {*span=>
            ::explicit_fsm::expansion::Budget::check_named::<#name<#(#arguments),*>>(#bytes)
        };
        quote!(const { #check };)
    }

    /// The first statement in the loop of `poll`, by which traces and dumps see each step.
    pub fn arrival(this: &Ident) -> TokenStream {
        let observer = observer();
        quote!(#observer(&*#this);)
    }

    /// The items that make the enum a future. `poll` is the body, which gets the pinned machine as
    /// `this`. It is generic over an observer, so that a poll that nobody observes pays nothing.
    pub fn future(&self, this: &Ident, cx: &Ident, poll: TokenStream) -> TokenStream {
        let (fsm, observer, output) = (runtime(), observer(), self.output);
        let (receiver, renaming) = match this == "self" {
            true => (quote!(mut #this), None),
            false => (quote!(self), Some(quote!(#[allow(unused_mut)] let mut #this = self;))),
        };
        let resume = self.header(quote!(#fsm::Resume));
        let future = self.header(quote!(::core::future::Future));
        quote! {
            #resume {
                #[inline]
                fn poll_telling(
                    #[allow(unused_mut)] #receiver: #fsm::Pin<&mut Self>,
                    #[allow(unused_variables)] #cx: &mut ::core::task::Context<'_>,
                    #[allow(unused)] mut #observer: impl ::core::ops::FnMut(&Self),
                ) -> #fsm::Poll<Self::Output> {
                    #renaming
                    #poll
                }
            }

            #future {
                type Output = #output;

                #[inline]
                fn poll(
                    self: #fsm::Pin<&mut Self>,
                    #cx: &mut ::core::task::Context<'_>,
                ) -> #fsm::Poll<Self::Output> {
                    #fsm::poll_named(self, #cx)
                }
            }
        }
    }

    fn header(&self, implemented: TokenStream) -> TokenStream {
        let (name, (parameters, arguments, clause)) = (self.name, self.generics.split_for_impl());
        quote!(impl #parameters #implemented for #name #arguments #clause)
    }

    fn tables(&self) -> TokenStream {
        let (fsm, function, span) = (runtime(), unraw(self.function), self.function.span());
        let waiting = self.states.iter().map(|(name, span, _)| (unraw(name), *span));
        let ends = ["Done", "Panicked"].map(|name| (name.to_owned(), span));
        let rows = waiting.chain(ends).map(|(name, span)| {
            let line = quote_spanned!(span=> ::core::line!());
            quote!(#fsm::Row::new(#name, #line))
        });
        let fields = self.states.iter().enumerate().map(|(state, (.., fields))| {
            let fields = fields.iter().enumerate().map(|(index, (name, ty))| match unraw(name) {
                name if state > 0 && index == 0 => quote!(#fsm::awaited_field!(#name, #ty)),
                name => quote!(#fsm::Field::of::<#ty>(#name)),
            });
            quote!(&[#(#fields),*])
        });
        let file = quote_spanned!(span=> ::core::file!());
        quote! {
            #fsm::Variants {
                function: #function,
                file: #file,
                rows: &[#(#rows),*],
                fields: &[#(#fields),*],
            }
        }
    }
}

fn runtime() -> TokenStream {
    quote!(::explicit_fsm::expansion)
}

fn observer() -> Ident {
    hidden("observer")
}
