//! What `cargo fsm eject` calls: the probes of a function, and then the machines to try for it.

pub use crate::print::plain::eject::{Ejected, in_place};
pub use crate::print::plain::{Facts, Probe, Use};

use crate::ir::Arm;
use crate::passes::{Analysis, OnRefusal, Source, analyse};
use crate::print::plain::eject::{self, Setting};
use crate::print::plain::heading::contains;
use crate::syntax::names::Names;
use crate::syntax::options::{Edition, Options, is_ours};
use crate::syntax::tokens::{each_list, is_punct, mentions, with_stream};
use crate::syntax::{cfg, limits};
use proc_macro2::{Ident, LineColumn, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Generics, ItemFn, Path, ReturnType, Safety, Type, parse_quote};

/// A function, and what its file says about it.
#[derive(Clone)]
pub struct Subject {
    pub function: ItemFn,
    pub owner: Option<Owner>,
    pub edition: Edition,
    /// What to call the machine.
    pub name: Ident,
    /// Tells its probes from those of other functions.
    pub number: usize,
}

/// The `impl` or the trait that a function is in.
#[derive(Clone)]
pub struct Owner {
    /// `None` in the declaration of a trait.
    pub ty: Option<Type>,
    pub generics: Generics,
    /// The trait that is implemented or declared, with its arguments.
    pub of_trait: Option<Path>,
    /// Those that an implementation of a trait defines.
    pub associated_types: Vec<Ident>,
}

/// A block to put in the place of the function's body. The probes are asked in the order of
/// [`Probe`], each with the answers so far. An error is a refusal.
pub fn probe(subject: &Subject, probe: Probe, facts: &Facts) -> syn::Result<TokenStream> {
    check(&subject.function)?;
    let options = options(subject);
    let (analysis, arms) = analysed(&subject.function, &options)?;
    eject::probe(&analysis, arms, facts, probe, subject.number).map_err(reworded)
}

/// The function with braces round each receiver that a call moves before an argument awaits, if it
/// has one. The braces state the move, and the probes must then be asked anew.
pub fn with_stated_moves(subject: &Subject, facts: &Facts) -> Option<ItemFn> {
    let options = options(subject);
    let (analysis, _) = analysed(&subject.function, &options).ok()?;
    let moves = facts.uses.iter().filter(|(_, how)| **how == Use::Move);
    let moves = moves.map(|(&site, _)| analysis.flow.sites[site].span.start()).collect();
    let (mut function, mut stater) =
        (subject.function.clone(), Stater { moves, is_changed: false });
    stater.visit_block_mut(&mut function.block);
    stater.is_changed.then_some(function)
}

struct Stater {
    /// Where the uses that move begin.
    moves: Vec<LineColumn>,
    is_changed: bool,
}

impl VisitMut for Stater {
    fn visit_expr_method_call_mut(&mut self, call: &mut syn::ExprMethodCall) {
        visit_mut::visit_expr_method_call_mut(self, call);
        if let Expr::Path(receiver) = &*call.receiver
            && self.moves.contains(&receiver.span().start())
            && mentions(call.args.to_token_stream(), "await") > 0
        {
            (*call.receiver, self.is_changed) = (parse_quote!({ #receiver }), true);
        }
    }
}

/// The machines for a function, best first. The first with which the package compiles is right.
pub fn candidates(subject: &Subject, facts: &Facts) -> syn::Result<Vec<Ejected>> {
    let mut function = subject.function.clone();
    function.attrs.retain(|attr| !is_ours(attr));
    let mut generics =
        subject.owner.as_ref().map(|owner| owner.generics.clone()).unwrap_or_default();
    let own = subject.owner.as_ref().map(|owner| OwnType {
        owner,
        ty: owner.ty.clone().unwrap_or_else(|| {
            let words = &mut Names::avoiding(quote!(#function #generics));
            let (name, bound) =
                (Ident::new(&words.numbered("This"), Span::call_site()), owner.of_trait.iter());
            generics.params.push(parse_quote!(#name: #(#bound +)* ?Sized));
            parse_quote!(#name)
        }),
    });
    let mut lowered = function.clone();
    own.clone().into_iter().for_each(|mut own| own.visit_block_mut(&mut lowered.block));
    let options = options(subject);
    let (analysis, arms) = analysed(&lowered, &options)?;
    let setting = Setting {
        function: &function,
        owner: generics,
        replace_self: &|ty| own.clone().into_iter().for_each(|mut own| own.visit_type_mut(ty)),
        is_in_trait: subject
            .owner
            .as_ref()
            .is_some_and(|owner| owner.of_trait.is_some() || owner.ty.is_none()),
        name: &subject.name,
    };
    eject::candidates(&setting, &analysis, arms, facts)
}

fn options(subject: &Subject) -> Options {
    Options { plain: true, ..Options::new(subject.edition) }
}

fn analysed<'o>(function: &ItemFn, options: &'o Options) -> syn::Result<(Analysis<'o>, Vec<Arm>)> {
    let (analysis, arms) =
        analyse(Source::of(function, options), options, OnRefusal::Stop).map_err(reworded)?;
    if analysis.body.awaits_in_unsafe {
        let message = "an `unsafe` block here awaits, and would be cut in two: await outside it";
        return Err(syn::Error::new(function.sig.ident.span(), message));
    }
    Ok((analysis, arms))
}

/// The passes speak for the attribute.
fn reworded(refusal: syn::Error) -> syn::Error {
    syn::Error::new(refusal.span(), refusal.to_string().replace("#[explicit_fsm]", "eject"))
}

fn check(function: &ItemFn) -> syn::Result<()> {
    let (signature, tokens) = (&function.sig, function.to_token_stream());
    limits::check_nesting(&tokens)
        .and_then(|()| limits::check_awaits(&tokens))
        .map_err(reworded)?;
    let changes_body = |attr: &&syn::Attribute| {
        !is_ours(attr) && !super::is_inert(attr) && !attr.path().is_ident("cfg")
    };
    let (inputs, block) = (&signature.inputs, &function.block);
    let (span, message) = match &signature.output {
        _ if let Some(attr) = function.attrs.iter().find(changes_body) => (
            attr.span(),
            "this attribute may need an `async fn`: move the body to a function without it, and eject that",
        ),
        _ if let Some(predicate) = cfg::predicates(quote!(#inputs #block)).first() => (
            predicate.span(),
            "one machine cannot stand for each outcome of this `cfg`: put it on a whole function",
        ),
        _ if let Safety::Unsafe(keyword) = signature.safety => (
            keyword.span,
            "the body of an `unsafe fn` cannot move to a safe `poll`: put each unsafe operation in a block, in a safe function",
        ),
        ReturnType::Type(_, ty)
            if contains(ty, |part| matches!(part, Type::ImplTrait(_) | Type::Never(_))) =>
        {
            (
                ty.span(),
                "`Future::Output` cannot be this type on stable Rust: write one that has a name",
            )
        }
        _ => return Ok(()),
    };
    Err(syn::Error::new(span, message))
}

/// Writes out `Self`, which means the machine in its `poll`.
#[derive(Clone)]
struct OwnType<'a> {
    owner: &'a Owner,
    ty: Type,
}

impl OwnType<'_> {
    /// The type as it may stand in an expression, before `next` if a `::` follows.
    fn spelled(&self, next: Option<&Ident>) -> TokenStream {
        let (ty, of_trait) = (&self.ty, &self.owner.of_trait);
        match ty {
            _ if next.is_some_and(|next| self.owner.associated_types.contains(next))
                && self.owner.ty.is_some() =>
            {
                quote!(<#ty as #of_trait>)
            }
            Type::Path(path) if path.qself.is_none() => {
                let mut path = path.path.clone();
                for segment in &mut path.segments {
                    if let syn::PathArguments::AngleBracketed(arguments) = &mut segment.arguments {
                        arguments.colon2_token.get_or_insert_default();
                    }
                }
                path.into_token_stream()
            }
            _ if next.is_some() => quote!(<#ty>),
            _ => ty.to_token_stream(),
        }
    }

    fn in_tokens(&self, tokens: TokenStream) -> TokenStream {
        let list = Vec::from_iter(tokens);
        let replaced =
            list.iter().enumerate().map(|(index, token)| match (token, list.get(index + 3)) {
                (TokenTree::Ident(word), Some(TokenTree::Ident(next)))
                    if word == "Self" && is_punct(list.get(index + 2), ':') =>
                {
                    self.spelled(Some(next))
                }
                (TokenTree::Ident(word), _) if word == "Self" => self.spelled(None),
                (TokenTree::Group(group), _) => {
                    with_stream(group, self.in_tokens(group.stream())).into_token_stream()
                }
                (other, _) => other.to_token_stream(),
            });
        replaced.collect()
    }

    fn replace<T: ToTokens + syn::parse::Parse>(&self, syntax: &mut T) {
        let mut has_self = false;
        each_list(syntax.to_token_stream(), &mut |list| {
            has_self |= list.iter().any(|token| token.to_string() == "Self")
        });
        if has_self && let Ok(replaced) = syn::parse2(self.in_tokens(syntax.to_token_stream())) {
            *syntax = replaced;
        }
    }
}

impl VisitMut for OwnType<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        match ty {
            Type::Path(path) if path.qself.is_none() && path.path.is_ident("Self") => {
                *ty = self.ty.clone()
            }
            Type::Path(path) if path.qself.is_none() && path.path.segments[0].ident == "Self" => {
                self.replace(ty)
            }
            _ => visit_mut::visit_type_mut(self, ty),
        }
    }

    fn visit_expr_path_mut(&mut self, path: &mut syn::ExprPath) {
        self.replace(path);
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        if path.segments[0].ident == "Self" {
            self.replace(path)
        } else {
            visit_mut::visit_path_mut(self, path)
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        call.tokens = self.in_tokens(std::mem::take(&mut call.tokens));
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
