//! Finds how each type of the MIR can be written beside its function.
//!
//! MIR names a type by its whole path. rustc is asked which shorter paths name a type there at all,
//! and then which of the types made of those is that of the value.

use super::{Compiler, Inquiry, Written, is_of_the_borrow_checker};
use crate::package::Problem;
use crate::tokens::leaves;
use explicit_fsm_lowering::eject::Probe;
use explicit_fsm_source::Error;
use proc_macro2::{Delimiter, Group, Literal, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit_mut::{self, VisitMut};
use syn::{Path, PathSegment, Type, TypeParamBound, parse_quote};

const STANDARD: [&str; 3] = ["std", "core", "alloc"];

pub fn spell(compiler: Compiler, inquiries: &mut [Inquiry]) -> Result<(), Error> {
    let crates: Vec<_> = compiler.unit.crates().collect();
    // By function, the text of the paths that name nothing.
    let unknown = RefCell::new(BTreeMap::<usize, BTreeSet<String>>::new());

    let paths = |inquiry: &Inquiry| {
        let named = types(inquiry).flat_map(|(_, ty)| names(&ty, &crates)).flatten();
        let named: BTreeMap<_, _> = named.map(|ty| (text(&ty), ty)).collect();
        named.into_values().collect::<Vec<_>>()
    };
    let body = |inquiry: &Inquiry| {
        let tests = paths(inquiry).into_iter().enumerate().map(|(n, ty)| test(&[n], &ty, None));
        let tests: Vec<_> = tests.collect();
        let statements = &inquiry.site.function.block.stmts;
        Ok((!tests.is_empty()).then(|| quote!({ { #(#tests)* } #(#statements)* })))
    };
    compiler.check(inquiries, &body, &|_, _| true, &mut |inquiry, probe, reply| {
        // Type arguments are left out here, and rustc may miss them.
        let is_about_name = |error: &&Problem| !matches!(&*error.code, "E0282" | "E0283" | "E0284");
        let (paths, mut unknown) = (paths(inquiry), unknown.borrow_mut());
        let failed = reply.errors.iter().filter(is_about_name).filter_map(|it| probe.test(it));
        unknown.insert(inquiry.subject.number, failed.map(|it| text(&paths[it[0]])).collect());
        Ok(())
    })?;

    let unknown = unknown.into_inner();
    let offers = |inquiry: &Inquiry| -> Vec<(usize, Vec<Type>)> {
        let unknown = unknown.get(&inquiry.subject.number).cloned().unwrap_or_default();
        types(inquiry).map(|(value, ty)| (value, spellings(&ty, &crates, &unknown))).collect()
    };
    let body =
        |inquiry: &Inquiry| Ok(Some(comparison(inquiry.probe(Probe::Types)?, &offers(inquiry))));
    let is_answer = |probe: &Written, error: &Problem| {
        probe.test(error).is_some() || is_of_the_borrow_checker(error)
    };
    compiler.check(inquiries, &body, &is_answer, &mut |inquiry, probe, reply| {
        let wrong: Vec<_> = reply.errors.iter().filter_map(|error| probe.test(error)).collect();
        let unnamed =
            inquiry.written_types.iter().map(|(&value, text)| (value, Err(without_places(text))));
        inquiry.facts.types = unnamed.collect();
        for (value, types) in offers(inquiry) {
            let mut types = types.into_iter().enumerate();
            if let Some((_, mut ty)) = types.find(|(n, _)| !wrong.contains(&&[value, *n][..])) {
                Lifetimes.visit_type_mut(&mut ty);
                inquiry.facts.types.insert(value, Ok(ty));
            }
        }
        Ok(())
    })
}

/// The values whose types are written in the syntax of Rust, as a closure's is not.
fn types<'a>(inquiry: &'a Inquiry) -> impl Iterator<Item = (usize, Type)> + 'a {
    let written = inquiry.written_types.iter().filter(|(_, text)| !text.contains('{'));
    written.filter_map(|(&value, text)| Some((value, syn::parse_str(text).ok()?)))
}

/// `{closure}` for `{closure@main.rs:3:9: 3:12}`, whose place is one in a probe.
fn without_places(ty: &str) -> String {
    let mut parts = ty.split('@');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, part| all + &part[part.find('}').unwrap_or_default()..])
}

fn text(ty: &Type) -> String {
    ty.to_token_stream().to_string()
}

/// A statement that fails if the type does not exist, or is not the one that `witness` carries.
fn test(numbers: &[usize], ty: &Type, witness: Option<syn::Ident>) -> TokenStream {
    let numbers = numbers.iter().map(|&number| Literal::usize_unsuffixed(number));
    let value = witness.iter();
    quote! {
        #[cfg(any())] __fsm_test::<#(#numbers),*>();
        let _: ::core::marker::PhantomData<*const (#ty)> #(= #value)*;
        #[cfg(any())] __fsm_test::<>();
    }
}

/// The probe for types, with each value's type carried to its end. The offers are tested there, so
/// that a wrong one cannot mislead inference.
fn comparison(probe: TokenStream, offers: &[(usize, Vec<Type>)]) -> TokenStream {
    let witness = |value: usize| format_ident!("__fsm_type_{value}");
    let values: Vec<_> = offers.iter().map(|(value, _)| *value).collect();
    let tests = offers.iter().flat_map(|(value, types)| {
        let types = types.iter().enumerate().filter(|(_, ty)| !has_impl(ty));
        types.map(move |(n, ty)| test(&[*value, n], ty, Some(witness(*value))))
    });
    let witnesses = values.iter().map(|&value| witness(value));
    let probe = tied(probe, &|value| values.contains(&value).then(|| witness(value)));
    quote!({
        fn __fsm_tie<T>(_: ::core::marker::PhantomData<T>, pointer: T) -> T { pointer }
        #(let #witnesses = ::core::marker::PhantomData;)*
        if false { return #probe; }
        #(#tests)*
        loop {}
    })
}

/// `impl Trait` in MIR is a parameter of the function, which no statement can name.
fn has_impl(ty: &Type) -> bool {
    leaves(ty).iter().any(|leaf| leaf.text == "impl")
}

/// Passes the argument of each `__fsm_value::<F, N, _>(..)` through `__fsm_tie`.
fn tied(tokens: TokenStream, witness: &dyn Fn(usize) -> Option<syn::Ident>) -> TokenStream {
    let mut tokens: Vec<_> = tokens.into_iter().collect();
    for index in 0..tokens.len() {
        let TokenTree::Group(group) = &tokens[index] else { continue };
        let mut inner = tied(group.stream(), witness);
        if let [.., TokenTree::Ident(name), _, _, _, _, _, TokenTree::Literal(value), _, _, _] =
            &tokens[..index]
            && name == "__fsm_value"
            && group.delimiter() == Delimiter::Parenthesis
            && let Some(witness) =
                value.to_string().trim_end_matches("usize").parse().ok().and_then(witness)
        {
            inner = quote!(__fsm_tie(#witness, #inner));
        }
        let mut rebuilt = Group::new(group.delimiter(), inner);
        rebuilt.set_span(group.span());
        tokens[index] = rebuilt.into();
    }
    tokens.into_iter().collect()
}

/// Ways to write a type, the shortest first: with every path at its shortest, with one path longer,
/// and with every path at its longest.
fn spellings(ty: &Type, crates: &[&str], unknown: &BTreeSet<String>) -> Vec<Type> {
    let known = names(ty, crates).into_iter().map(|names| {
        let names = names.iter().enumerate().filter(|(_, name)| !unknown.contains(&text(name)));
        names.map(|(index, _)| index).collect::<Vec<_>>()
    });
    let known: Vec<_> = known.collect();
    let Some(shortest) = known.iter().map(|it| it.first().copied()).collect::<Option<Vec<_>>>()
    else {
        return Vec::new();
    };
    let mut choices = vec![shortest.clone()];
    for (path, others) in known.iter().enumerate() {
        for &other in &others[1..] {
            choices.push([&shortest[..path], &[other], &shortest[path + 1..]].concat());
        }
    }
    choices.push(known.iter().filter_map(|it| it.last().copied()).collect());
    choices.dedup();
    let spelt = |choice: Vec<usize>| {
        let (mut ty, mut choice) = (ty.clone(), choice.into_iter());
        let mut choose = |name: Name| name.set(crates, choice.next().unwrap_or_default());
        Names(&mut choose).visit_type_mut(&mut ty);
        ty
    };
    choices.into_iter().map(spelt).collect()
}

/// For each path in a type, and each way to write it, a small type that exists if that way does.
fn names(ty: &Type, crates: &[&str]) -> Vec<Vec<Type>> {
    let mut all = Vec::new();
    Names(&mut |name: Name| {
        let mut ways = name.ways(crates);
        ways.iter_mut().for_each(|way| visit_mut::visit_type_mut(&mut Blank, way));
        all.push(ways);
    })
    .visit_type_mut(&mut ty.clone());
    all
}

/// A path in a type.
enum Name<'a> {
    Type(&'a mut syn::TypePath),
    Trait(&'a mut Path),
}

impl Name<'_> {
    fn ways(&self, crates: &[&str]) -> Vec<Type> {
        match self {
            Name::Trait(path) => {
                ways(path, crates).iter().map(|it| parse_quote!(dyn #it)).collect()
            }
            Name::Type(syn::TypePath { qself: None, path, .. }) => {
                ways(path, crates).iter().map(|it| parse_quote!(#it)).collect()
            }
            Name::Type(syn::TypePath { qself: Some(qself), path, .. }) => {
                let (segments, this) = (Vec::from_iter(&path.segments), &qself.ty);
                let (of_trait, rest) = segments.split_at(qself.position.max(1));
                let is_bare = matches!(&**this, Type::Path(it) if it.path.get_ident().is_some());
                let ways = ways(&parse_quote!(#(#of_trait)::*), crates);
                let ways = ways.iter().map(|it| parse_quote!(<#this as #it>#(::#rest)*));
                is_bare.then(|| parse_quote!(#this #(::#rest)*)).into_iter().chain(ways).collect()
            }
        }
    }

    fn set(self, crates: &[&str], way: usize) {
        match (self.ways(crates).swap_remove(way), self) {
            (Type::Path(new), Name::Type(old)) => *old = new,
            (Type::TraitObject(mut new), Name::Trait(old)) => {
                if let Some(TypeParamBound::Trait(bound)) = new.bounds.pop() {
                    *old = bound.path;
                }
            }
            _ => {}
        }
    }
}

/// The ends of a path, and the whole of it from the root of this crate. The shortest come first.
fn ways(path: &Path, crates: &[&str]) -> Vec<Path> {
    let segments = Vec::from_iter(path.segments.iter().cloned());
    let of = |parts: &[&[PathSegment]]| Path {
        leading_colon: None,
        segments: parts.concat().into_iter().collect(),
    };
    let mut ways: Vec<_> =
        (0..segments.len()).rev().map(|start| of(&[&segments[start..]])).collect();
    let (modules, last) = segments.split_at(segments.len() - 1);
    let is_in = |crates: &[&str]| {
        modules.first().is_some_and(|it| crates.contains(&&*it.ident.to_string()))
    };
    if is_in(&STANDARD) || is_in(crates) {
        ways.push(Path { leading_colon: Some(Default::default()), ..path.clone() });
    }
    let is_primitive =
        last[0].ident.to_string().starts_with(char::is_lowercase) && modules.is_empty();
    if !is_in(&STANDARD) && !is_primitive {
        // The module that defines a type is often private, and one above it exports the type.
        let above = (0..=modules.len()).map(|end| &modules[..end]);
        ways.extend(above.map(|modules| of(&[&[parse_quote!(crate)], modules, last])));
    }
    ways
}

/// Calls a function with each path of a type, the innermost first.
struct Names<'a>(&'a mut dyn FnMut(Name));

impl VisitMut for Names<'_> {
    fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
        visit_mut::visit_type_path_mut(self, ty);
        self.0(Name::Type(ty));
    }

    fn visit_trait_bound_mut(&mut self, bound: &mut syn::TraitBound) {
        visit_mut::visit_trait_bound_mut(self, bound);
        self.0(Name::Trait(&mut bound.path));
    }

    /// MIR has it as the signature does.
    fn visit_type_impl_trait_mut(&mut self, _: &mut syn::TypeImplTrait) {}
}

/// Puts `_` for the types and lifetimes inside a type.
struct Blank;

impl VisitMut for Blank {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        *ty = parse_quote!(_);
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut syn::Lifetime) {
        *lifetime = parse_quote!('_);
    }
}

/// Writes the lifetimes that MIR leaves out as `'_`.
struct Lifetimes;

impl VisitMut for Lifetimes {
    fn visit_type_reference_mut(&mut self, ty: &mut syn::TypeReference) {
        ty.lifetime.get_or_insert_with(|| parse_quote!('_));
        visit_mut::visit_type_reference_mut(self, ty);
    }

    fn visit_type_impl_trait_mut(&mut self, _: &mut syn::TypeImplTrait) {}
}
