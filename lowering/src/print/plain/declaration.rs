//! Writes the enum, and the struct around it if values stay in place.

use super::heading::living;
use super::knowledge::is_inert;
use super::machine::{Machine, State};
use super::poll::Form;
use super::statements::Purpose;
use crate::ir::Entry;
use crate::ir::ids::VarId;
use crate::syntax::tokens::{mentions, unraw};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericParam, Generics, Lifetime, Type, TypeParamBound, WherePredicate, parse_quote};

pub struct Declaration<'a> {
    pub machine: &'a Machine<'a>,
    pub generics: &'a Generics,
    pub visibility: &'a syn::Visibility,
    /// The attributes of the type that the function returns.
    pub attrs: TokenStream,
    /// The type of each parameter.
    pub parameters: Vec<Type>,
    /// For how long the other values, and the boxed futures, may borrow.
    pub held_for: Lifetime,
    pub boxed_for: Lifetime,
    pub is_send: bool,
}

/// A bound of one kind for each predicate, as `pin_project!` wants them, if it can parse them all.
fn simple_bounds(generics: &Generics) -> Option<TokenStream> {
    let (mut parameters, mut predicates) = (Vec::new(), Vec::new());
    let mut add = |ty: TokenStream, bounds: Vec<&TypeParamBound>| {
        predicates.extend(bounds.iter().map(|bound| quote!(#ty: #bound)));
        bounds.iter().all(
            |bound| !matches!(bound, TypeParamBound::Trait(bound) if bound.lifetimes.is_some()),
        )
    };
    let mut outlived: Vec<(&Lifetime, &Lifetime)> = Vec::new();
    for predicate in generics.where_clause.iter().flat_map(|clause| &clause.predicates) {
        match predicate {
            WherePredicate::Type(own) if own.lifetimes.is_none() => {
                add(own.bounded_ty.to_token_stream(), own.bounds.iter().collect()).then_some(())?;
            }
            WherePredicate::Lifetime(own) => {
                outlived.extend(own.bounds.iter().map(|bound| (&own.lifetime, bound)))
            }
            _ => return None,
        }
    }
    for parameter in &generics.params {
        parameters.push(match parameter {
            GenericParam::Lifetime(own) => {
                let others = outlived.iter().filter(|(longer, _)| **longer == own.lifetime);
                let (name, bounds) = (
                    &own.lifetime,
                    Vec::from_iter(own.bounds.iter().chain(others.map(|(_, bound)| *bound))),
                );
                (bounds.len() <= 1).then(|| quote!(#name #(: #bounds)*))?
            }
            GenericParam::Type(own) => {
                add(own.ident.to_token_stream(), own.bounds.iter().collect())
                    .then(|| own.ident.to_token_stream())?
            }
            GenericParam::Const(_) => return None,
        });
    }
    let parameters = (!parameters.is_empty()).then(|| quote!(<#(#parameters),*>));
    let clause = (!predicates.is_empty()).then(|| quote!(where #(#predicates),*));
    Some(quote!(#parameters #clause))
}

impl Declaration<'_> {
    fn value_type(&self, var: VarId) -> Type {
        let analysis = self.machine.known.analysis;
        match analysis.parameters.iter().position(|&parameter| parameter == var) {
            Some(index) => self.parameters[index].clone(),
            None => living(
                self.machine.known.types[var].as_ref().expect("each held value has a type"),
                &self.held_for,
            ),
        }
    }

    /// The fields of a variant, in the order in which they drop.
    pub fn fields(&self, form: &Form, state: &State) -> Vec<(Ident, Type)> {
        let machine = self.machine;
        let field = |&var: &VarId| (machine.names[var].clone(), self.value_type(var));
        if state.entry == Entry::Start {
            return state.held.iter().map(field).collect();
        }
        let future = state.point().map(|id| {
            let point = &machine.known.analysis.body.points[id];
            if !form.futures[id].is_boxed {
                return (form.future.clone(), self.value_type(point.future));
            }
            let (pin, boxed, future) =
                (form.standard("pin::Pin"), form.boxed(), form.standard("future::Future"));
            let send = self.is_send.then(|| match form.purpose {
                Purpose::Attribute => quote!(+ ::core::marker::Send),
                _ => quote!(+ Send),
            });
            let lifetime =
                Some(&self.boxed_for).filter(|lifetime| lifetime.ident != "static").into_iter();
            let output = self.value_type(point.output);
            (
                form.future.clone(),
                parse_quote!(#pin<#boxed<dyn #future<Output = #output> #send #(+ #lifetime)*>>),
            )
        });
        let held = state
            .held
            .iter()
            .rev()
            .map(|var| (field(var).0, form.wrapped(machine, *var, field(var).1)));
        future.into_iter().chain(held).collect()
    }

    /// The type that uses the generics which no field does, if there are any.
    pub fn marker(&self, form: &Form) -> Option<Type> {
        let fields = self.machine.states.iter().flat_map(|state| self.fields(form, state));
        let used: TokenStream = fields.map(|(_, ty)| ty.into_token_stream()).collect();
        let is_unused = |name: &Ident| mentions(used.clone(), &unraw(name)) == 0;
        let mut unused =
            Vec::from_iter(self.generics.params.iter().filter_map(|parameter| match parameter {
                GenericParam::Lifetime(syn::LifetimeParam { lifetime, .. }) => {
                    is_unused(&lifetime.ident).then(|| quote!(&#lifetime ()))
                }
                GenericParam::Type(syn::TypeParam { ident, .. }) => {
                    is_unused(ident).then(|| quote!(*const #ident))
                }
                GenericParam::Const(_) => None,
            }));
        unused.extend(self.constants(form).map(|(_, ty)| ty));
        let (phantom, never) =
            (form.standard("marker::PhantomData"), form.standard("convert::Infallible"));
        (!unused.is_empty()).then(|| parse_quote!((#never, #phantom<fn() -> (#(#unused,)*)>)))
    }

    /// A struct of the const parameters, and its type, for an enum that is generic over its fields.
    fn constants(&self, form: &Form) -> Option<(TokenStream, TokenStream)> {
        let (name, visibility) = (format_ident!("{}Constants", form.name), self.visibility);
        let (names, types): (Vec<_>, Vec<_>) =
            self.generics.const_params().map(|own| (&own.ident, &own.ty)).unzip();
        let item = quote!(#[doc(hidden)] #visibility struct #name<#(const #names: #types),*>;);
        (!names.is_empty() && form.projections.is_some())
            .then(|| (item, quote!(#name<#(#names),*>)))
    }

    /// `field_type` writes the type of each field.
    fn variants(&self, form: &Form, mut field_type: impl FnMut(Type) -> Type) -> TokenStream {
        let mut variants = TokenStream::new();
        for state in &self.machine.states {
            let (name, storage) = (&state.name, state.point().map(|point| form.futures[point]));
            let note = match (state.entry, storage) {
                (Entry::Join(_), _) => {
                    Some(" Paths meet here. The machine never waits in this state.")
                }
                (_, Some(storage)) if storage.is_boxed && form.purpose == Purpose::Eject => {
                    Some(" The type of this future cannot be named, so it is boxed.")
                }
                _ => None,
            };
            let mut pin = storage.is_some_and(|storage| !storage.is_boxed).then(|| quote!(#[pin]));
            let fields = self.fields(form, state).into_iter().map(|(name, ty)| {
                let (pin, ty) = (pin.take(), field_type(ty));
                quote!(#pin #name: #ty)
            });
            let (fields, note) = (Vec::from_iter(fields), note.into_iter());
            let fields = (!fields.is_empty()).then(|| quote!({ #(#fields),* }));
            variants.extend(quote!(#(#[doc = #note])* #name #fields,));
        }
        let marker = self.marker(form).map(&mut field_type).into_iter();
        quote!(#variants Done, #(#[doc(hidden)] #[allow(dead_code)] __Generics { generics: #marker },)*)
    }

    fn enumeration(
        &self,
        form: &Form,
        attrs: &TokenStream,
        visibility: &syn::Visibility,
    ) -> TokenStream {
        let (name, generics, clause) =
            (form.inner.as_ref().unwrap_or(&form.name), self.generics, &self.generics.where_clause);
        let Some([borrowed, owned]) = &form.projections else {
            let variants = self.variants(form, |ty| ty);
            return quote!(#attrs #visibility enum #name #generics #clause { #variants });
        };
        let project = match form.purpose {
            Purpose::Attribute => quote!(::explicit_fsm::expansion::pin_project),
            _ => quote!(pin_project_lite::pin_project),
        };
        let heading =
            quote!(#[project = #borrowed] #[project_replace = #owned] #attrs #visibility enum);
        if let Some(generics) = simple_bounds(generics) {
            let variants = self.variants(form, |ty| ty);
            return quote!(#project! { #heading #name #generics { #variants } });
        }
        // `pin_project!` cannot parse these generics, so the enum is generic over its fields instead.
        let mut types: Vec<Type> = Vec::new();
        let variants = self.variants(form, |ty| {
            let text = ty.to_token_stream().to_string();
            let index = types.iter().position(|known| known.to_token_stream().to_string() == text);
            let name = format_ident!("T{}", index.unwrap_or(types.len()));
            types.extend(index.is_none().then_some(ty));
            parse_quote!(#name)
        });
        let (general, parameters) =
            (format_ident!("{name}Of"), (0..types.len()).map(|index| format_ident!("T{index}")));
        let constants = self.constants(form).map(|(item, _)| item);
        quote! {
            #constants
            #project! { #heading #general<#(#parameters),*> { #variants } }
            #[allow(type_alias_bounds, private_interfaces, missing_docs)]
            #visibility type #name #generics #clause = #general<#(#types),*>;
        }
    }

    pub fn items(&self, form: &Form) -> TokenStream {
        let Self { machine, generics, visibility, attrs, .. } = self;
        let (name, (parameters, arguments, clause)) = (&form.name, generics.split_for_impl());
        let Some(inner) = &form.inner else {
            let mut fields = machine.states.iter().flat_map(|state| {
                self.fields(form, state).into_iter().skip(usize::from(state.point().is_some()))
            });
            let may_be_pinned = form.projections.is_none() && fields.any(|(_, ty)| !is_inert(&ty));
            let (enumeration, unpin) =
                (self.enumeration(form, attrs, visibility), form.standard("marker::Unpin"));
            let unpin = may_be_pinned.then(|| {
                quote! {
                    /// No field is pinned.
                    impl #parameters #unpin for #name #arguments #clause {}
                }
            });
            return quote!(#enumeration #unpin);
        };
        let enumeration = self.enumeration(form, &TokenStream::new(), &syn::Visibility::Inherited);
        let rooms = machine.in_place.iter().map(|var| {
            let (room, ty) = (&form.rooms[var], self.value_type(*var));
            quote! {
                /// It is borrowed across an await, so the machine must not move once it has been polled.
                #room: std::mem::MaybeUninit<#ty>
            }
        });
        quote! {
            #attrs
            #visibility struct #name #generics #clause {
                state: #inner #arguments,
                #(#rooms,)*
                _pinned: std::marker::PhantomPinned,
            }

            #enumeration
        }
    }

    /// The machine before its first poll. `given` has the variables that the function gets.
    pub fn start(&self, form: &Form, given: &[Ident]) -> TokenStream {
        let (name, machine) = (&form.name, self.machine);
        let fields =
            machine.known.analysis.parameters.iter().zip(given).map(|(&var, given)| match &machine
                .names[var]
            {
                field if field == given && form.purpose == Purpose::Eject => quote!(#field),
                field => quote!(#field: #given),
            });
        let fields = (!given.is_empty()).then(|| quote!({ #(#fields),* }));
        let Some(inner) = &form.inner else { return quote!(#name::Start #fields) };
        let rooms = machine.in_place.iter().map(|var| &form.rooms[var]);
        quote! {
            #name {
                state: #inner::Start #fields,
                #(#rooms: std::mem::MaybeUninit::uninit(),)*
                _pinned: std::marker::PhantomPinned,
            }
        }
    }
}
