//! Gives the enum its generics: those of the function and its `impl`, with a name for each elided
//! lifetime and each `impl Trait`.
//!
//! ```text
//! async fn f(a: &str, b: impl Display)   =>   fn f<'a, B: Display>(a: &'a str, b: B) -> F<'a, B>
//! ```

use crate::syntax::names::{Names, camel_case};
use crate::syntax::tokens::unraw;
use proc_macro2::{Ident, Span};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{
    FnArg, GenericParam, Generics, Lifetime, Pat, ReceiverKind, ReturnType, Signature, Type,
    parse_quote,
};

#[derive(Clone)]
pub struct Heading {
    /// The function's signature, with the new names.
    pub signature: Signature,
    pub output: Type,
    /// The lifetime that the output borrows for.
    pub lent: Option<Lifetime>,
    /// The lifetime that the other plain references share. A caller can shorten it at will.
    pub shared: Option<Lifetime>,
    /// The text of each `impl Trait` among the parameters, and the type that stands for it.
    anonymous: Vec<(String, Type)>,
    words: Names,
}

/// Calls `name` on each elided lifetime, with whether a caller can shorten it.
struct Elided<F> {
    name: F,
    is_free: bool,
}

impl<F: FnMut(bool) -> Lifetime> VisitMut for Elided<F> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        let outer = self.is_free;
        match ty {
            Type::Reference(reference) => {
                if reference.lifetime.as_ref().is_none_or(|lifetime| lifetime.ident == "_") {
                    reference.lifetime = Some((self.name)(outer));
                }
                self.is_free &= reference.mutability.is_none();
                self.visit_type_mut(&mut reference.elem);
            }
            Type::FnPtr(_) => {}
            _ => {
                self.is_free &= !matches!(ty, Type::Path(_) | Type::TraitObject(_) | Type::Ptr(_));
                visit_mut::visit_type_mut(self, ty);
            }
        }
        self.is_free = outer;
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            *lifetime = (self.name)(false);
        }
    }

    fn visit_parenthesized_generic_arguments_mut(
        &mut self,
        _: &mut syn::ParenthesizedGenericArguments,
    ) {
    }

    fn visit_expr_mut(&mut self, _: &mut syn::Expr) {}
}

fn name_elided(ty: &mut Type, name: impl FnMut(bool) -> Lifetime) {
    Elided { name, is_free: true }.visit_type_mut(ty);
}

/// A type with `lifetime` for each that is elided.
pub fn living(ty: &Type, lifetime: &Lifetime) -> Type {
    let mut ty = ty.clone();
    name_elided(&mut ty, |_| lifetime.clone());
    ty
}

/// The lifetimes that are written in a type, outside the signatures of functions.
pub fn lifetimes(ty: &Type) -> Vec<Lifetime> {
    struct Written(Vec<Lifetime>);

    impl VisitMut for Written {
        fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
            self.0.push(lifetime.clone());
        }
    }

    let mut written = Written(Vec::new());
    written.visit_type_mut(&mut living(ty, &Lifetime::new("'_", Span::call_site())));
    written.0
}

/// Whether `wanted` holds of a type or of one in it.
pub fn contains(ty: &Type, wanted: fn(&Type) -> bool) -> bool {
    struct Finder(fn(&Type) -> bool, bool);

    impl VisitMut for Finder {
        fn visit_type_mut(&mut self, ty: &mut Type) {
            self.1 |= self.0(ty);
            visit_mut::visit_type_mut(self, ty);
        }
    }

    let mut finder = Finder(wanted, false);
    finder.visit_type_mut(&mut ty.clone());
    finder.1
}

/// Replaces each `impl Trait`, the innermost first, by what a function makes of its bounds.
struct Anonymous<F>(F);

impl<F: FnMut(&syn::TypeImplTrait) -> Option<Type>> VisitMut for Anonymous<F> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(self, ty);
        if let Type::ImplTrait(anonymous) = ty
            && let Some(named) = self.0(anonymous)
        {
            *ty = named;
        }
    }
}

impl Heading {
    /// With `shares`, the references that a caller can shorten get one lifetime.
    pub fn of(signature: &Signature, mut words: Names, shares: bool) -> Self {
        let mut heading = Self {
            signature: Signature { asyncness: None, ..signature.clone() },
            output: match &signature.output {
                ReturnType::Type(_, ty) => (**ty).clone(),
                ReturnType::Default => parse_quote!(()),
            },
            lent: None,
            shared: None,
            anonymous: Vec::new(),
            words: words.clone(),
        };
        let lends = lifetimes(&heading.output).iter().any(|lifetime| lifetime.ident == "_");
        let mut inputs = std::mem::take(&mut heading.signature.inputs);
        for input in &mut inputs {
            let (mut ty, base): (Type, _) = match input {
                FnArg::Receiver(receiver) => match &receiver.kind {
                    ReceiverKind::Reference(_, lifetime, _) => {
                        (parse_quote!(&#lifetime Self), None)
                    }
                    ReceiverKind::Typed(_, ty) => ((**ty).clone(), None),
                    _ => continue,
                },
                FnArg::Typed(typed) => match &*typed.pat {
                    Pat::Ident(name) => {
                        ((*typed.ty).clone(), Some(camel_case(&unraw(&name.ident))))
                    }
                    _ => ((*typed.ty).clone(), None),
                },
            };
            let base = base.unwrap_or_default() + "Type";
            let name = |anonymous: &syn::TypeImplTrait| {
                let name = Ident::new(&words.numbered(&base), Span::call_site());
                let (bounds, named): (_, Type) = (&anonymous.bounds, parse_quote!(#name));
                heading.signature.generics.params.push(parse_quote!(#name: #bounds));
                heading.anonymous.push((anonymous.to_token_stream().to_string(), named.clone()));
                Some(named)
            };
            Anonymous(name).visit_type_mut(&mut ty);
            // An elided output borrows from `self`, or else from the only lifetime there is.
            let is_lender = lends && heading.lent.is_none();
            name_elided(&mut ty, |is_free| match heading.shared.clone() {
                _ if !is_free || !shares || is_lender => heading.new_lifetime(),
                Some(shared) => shared,
                None => {
                    let shared = heading.new_lifetime();
                    heading.shared.insert(shared).clone()
                }
            });
            if is_lender {
                heading.lent = lifetimes(&ty).into_iter().next();
            }
            match (input, ty) {
                (FnArg::Typed(typed), ty) => *typed.ty = ty,
                (FnArg::Receiver(receiver), ty) => match (&mut receiver.kind, ty) {
                    (ReceiverKind::Reference(_, own, _), Type::Reference(ty)) => *own = ty.lifetime,
                    (ReceiverKind::Typed(_, own), ty) => **own = ty,
                    _ => {}
                },
            }
        }
        heading.signature.inputs = inputs;
        if let Some(lent) = &heading.lent {
            heading.output = living(&heading.output, lent);
        }
        heading.lent = lifetimes(&heading.output).into_iter().next();
        heading
    }

    /// A type with the name of each `impl Trait` parameter in it. Any other `impl Trait` has none.
    pub fn without_impl(&self, mut ty: Type) -> Option<Type> {
        let name = |anonymous: &syn::TypeImplTrait| {
            let text = anonymous.to_token_stream().to_string();
            self.anonymous.iter().find(|(own, _)| *own == text).map(|(_, name)| name.clone())
        };
        Anonymous(name).visit_type_mut(&mut ty);
        (!contains(&ty, |part| matches!(part, Type::ImplTrait(_)))).then_some(ty)
    }

    pub fn new_lifetime(&mut self) -> Lifetime {
        let mut letters = ('a'..='z').map(String::from);
        let name = letters.find(|name| self.words.take(name));
        let name = name.unwrap_or_else(|| self.words.numbered("a"));
        let lifetime = Lifetime::new(&format!("'{name}"), Span::call_site());
        let generics = &mut self.signature.generics;
        generics.params.insert(generics.lifetimes().count(), parse_quote!(#lifetime));
        lifetime
    }

    /// The type of each parameter.
    pub fn parameter_types(&self) -> Vec<Type> {
        let of = |input: &FnArg| match input {
            FnArg::Typed(typed) => (*typed.ty).clone(),
            FnArg::Receiver(receiver) => match &receiver.kind {
                ReceiverKind::Reference(_, lifetime, how) => parse_quote!(&#lifetime #how Self),
                ReceiverKind::Typed(_, ty) => (**ty).clone(),
                _ => parse_quote!(Self),
            },
        };
        self.signature.inputs.iter().map(of).collect()
    }

    /// Has every other parameter of `all` outlive a lifetime.
    pub fn outlive(&mut self, all: &Generics, lifetime: &Lifetime) {
        for parameter in &all.params {
            let name = match parameter {
                GenericParam::Lifetime(own) if own.lifetime != *lifetime => {
                    own.lifetime.to_token_stream()
                }
                GenericParam::Type(own) => own.ident.to_token_stream(),
                _ => continue,
            };
            let clause = self.signature.generics.make_where_clause();
            clause.predicates.push(parse_quote!(#name: #lifetime));
        }
    }
}

/// The generics of an `impl` and of a function in it, as one list.
pub fn merged(outer: &Generics, own: &Generics) -> Generics {
    let all = outer.params.iter().chain(&own.params).cloned();
    let (lifetimes, others): (Vec<_>, Vec<_>) =
        all.partition(|parameter| matches!(parameter, GenericParam::Lifetime(_)));
    let mut generics =
        Generics { params: lifetimes.into_iter().chain(others).collect(), ..Generics::default() };
    for clause in outer.where_clause.iter().chain(&own.where_clause) {
        generics.make_where_clause().predicates.extend(clause.predicates.iter().cloned());
    }
    generics.type_params_mut().for_each(|parameter| parameter.default = None);
    generics
}
