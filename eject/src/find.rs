//! Finds the async fns of a text, and the bytes that ejecting each one replaces.

use crate::tokens::{extent, leaves};
use explicit_fsm_lowering::eject::Owner;
use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use std::ops::Range;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, Ident, Item, ItemFn, Meta, Signature, Stmt, Token, Visibility};

/// The attributes that rustc itself reads, and that do not care whether a function is `async`.
const INERT: [&str; 16] = [
    "allow",
    "automatically_derived",
    "cfg",
    "clippy",
    "cold",
    "deny",
    "deprecated",
    "diagnostic",
    "doc",
    "expect",
    "forbid",
    "inline",
    "macro_use",
    "must_use",
    "rustfmt",
    "warn",
];

/// An `async fn` with a body.
pub struct Site {
    /// Without its attributes, which stay as they are.
    pub function: ItemFn,
    pub owner: Option<Owner>,
    /// The attributes of its `impl` or trait, and its own.
    pub attributes: Vec<Attribute>,
    /// Where its first attribute begins.
    pub start: usize,
    /// From its visibility to its closing brace.
    pub range: Range<usize>,
    /// Its `impl` or trait, up to the opening brace.
    pub heading: Option<Range<usize>>,
    /// The function, or its `impl` or trait.
    pub item: Range<usize>,
    pub scope: Scope,
}

/// A module or a block.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub number: usize,
    pub has_in_place: bool,
}

/// Why a function stays as it is.
pub struct Refusal {
    pub at: usize,
    pub why: String,
}

impl Site {
    pub fn name(&self) -> &Ident {
        &self.function.sig.ident
    }

    /// Where its name is.
    pub fn at(&self) -> usize {
        self.name().span().byte_range().start
    }

    pub fn body(&self) -> Range<usize> {
        self.function.block.brace_token.span.join().byte_range()
    }

    /// A refusal at a span if that is in the function, and otherwise at its name.
    pub fn refusal(&self, span: Span, why: impl ToString) -> Refusal {
        let at = crate::tokens::bytes(span, self.name().span()).map(|bytes| bytes.start);
        Refusal { at: at.unwrap_or(self.at()), why: why.to_string() }
    }

    /// An attribute macro may treat an `async fn` otherwise than a function that returns a future,
    /// as `#[instrument]` does.
    pub fn check_attributes(&self) -> Result<(), Refusal> {
        let Some(path) = self.attributes.iter().find_map(|it| macro_in(&it.meta)) else {
            return Ok(());
        };
        let name: String = leaves(&path).into_iter().map(|leaf| leaf.text).collect();
        let advice = match name.ends_with("explicit_fsm") {
            true => "remove it first",
            false => "move the body to an async fn without it, and eject that",
        };
        let why = format!("`#[{name}]` rewrites it as an async fn; {advice}");
        Err(Refusal { at: extent(path).start, why })
    }
}

fn macro_in(meta: &Meta) -> Option<syn::Path> {
    let first = &meta.path().segments.first()?.ident;
    match meta {
        Meta::List(list) if first == "cfg_attr" => {
            let inner = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
            inner.map_or(Some(list.path.clone()), |all| all.iter().skip(1).find_map(macro_in))
        }
        _ => (!INERT.iter().any(|name| first == name)).then(|| meta.path().clone()),
    }
}

/// What a text has.
#[derive(Default)]
pub struct Found {
    pub sites: Vec<Site>,
    /// The name of each `async fn` inside a macro, and where that is.
    pub in_macros: Vec<(String, usize)>,
}

pub fn find(text: &str) -> syn::Result<Found> {
    // A comment in the place of a shebang keeps the offsets.
    let is_shebang = |rest: &&str| !rest.trim_start().starts_with('[');
    let commented = text
        .strip_prefix("#!")
        .filter(is_shebang)
        .map(|rest| format!("//{}", rest.replacen('/', " ", usize::from(rest.starts_with('/')))));
    let mut file: syn::File = syn::parse_str(commented.as_deref().unwrap_or(text))?;
    let mut finder = Finder::default();
    finder.scope.has_in_place = file.items.iter().any(is_in_place);
    finder.visit_file_mut(&mut file);
    Ok(finder.found)
}

fn is_in_place(item: &Item) -> bool {
    matches!(item, Item::Struct(item) if item.ident == "InPlace")
}

#[derive(Default)]
struct Finder {
    found: Found,
    scope: Scope,
    scopes: usize,
    /// The attribute macros on the modules around.
    around: Vec<Attribute>,
    owner: Option<Enclosing>,
}

/// An `impl` or a trait.
struct Enclosing {
    owner: Owner,
    attributes: Vec<Attribute>,
    heading: Range<usize>,
    item: Range<usize>,
}

impl Finder {
    fn within(&mut self, has_in_place: bool, visit: impl FnOnce(&mut Self)) {
        self.scopes += 1;
        let outer = (self.scope, self.owner.take());
        self.scope = Scope { number: self.scopes, has_in_place };
        visit(self);
        (self.scope, self.owner) = outer;
    }

    fn function(&mut self, attrs: &[Attribute], vis: &Visibility, sig: &Signature, body: &Block) {
        if sig.asyncness.is_none() {
            return;
        }
        let (vis, sig, block) = (vis.clone(), sig.clone(), Box::new(body.clone()));
        let is_inner = |attr: &&Attribute| matches!(attr.style, syn::AttrStyle::Inner(_));
        let inner = attrs.iter().filter(is_inner).cloned().collect();
        let function = ItemFn { attrs: inner, vis, modifiers: Default::default(), sig, block };
        let range = extent(&function);
        let start = attrs.first().map_or(range.start, |attr| extent(attr).start.min(range.start));
        let owner = self.owner.as_ref();
        let outer = self.around.iter().chain(owner.into_iter().flat_map(|it| &it.attributes));
        self.found.sites.push(Site {
            function,
            owner: owner.map(|it| it.owner.clone()),
            attributes: outer.chain(attrs).cloned().collect(),
            start,
            heading: owner.map(|it| it.heading.clone()),
            item: owner.map_or(range.clone(), |it| it.item.clone()),
            range,
            scope: self.scope,
        });
    }

    fn enter(&mut self, owner: Owner, attrs: &[Attribute], first: TokenStream, body: Span) {
        let (start, body) = (extent(first).start, body.byte_range());
        let (heading, item) = (start..body.start + 1, start..body.end);
        self.owner = Some(Enclosing { owner, attributes: attrs.to_vec(), heading, item });
    }
}

impl VisitMut for Finder {
    fn visit_item_fn_mut(&mut self, item: &mut ItemFn) {
        self.function(&item.attrs, &item.vis, &item.sig, &item.block);
        visit_mut::visit_item_fn_mut(self, item);
    }

    fn visit_impl_item_fn_mut(&mut self, item: &mut syn::ImplItemFn) {
        self.function(&item.attrs, &item.vis, &item.sig, &item.block);
        visit_mut::visit_impl_item_fn_mut(self, item);
    }

    fn visit_trait_item_fn_mut(&mut self, item: &mut syn::TraitItemFn) {
        if let Some(body) = &item.default {
            self.function(&item.attrs, &Visibility::Inherited, &item.sig, body);
        }
        visit_mut::visit_trait_item_fn_mut(self, item);
    }

    fn visit_item_impl_mut(&mut self, item: &mut syn::ItemImpl) {
        let (ty, generics) = (Some((*item.self_ty).clone()), item.generics.clone());
        let of_trait = item.trait_.as_ref().map(|it| it.0.clone());
        let types = item.items.iter().filter_map(|member| match member {
            syn::ImplItem::Type(it) => Some(it.ident.clone()),
            _ => None,
        });
        let owner = Owner { ty, generics, of_trait, associated_types: types.collect() };
        let (unsafety, keyword) = (item.unsafety, item.impl_token);
        let first = quote::quote!(#unsafety #keyword);
        self.enter(owner, &item.attrs, first, item.brace_token.span.join());
        visit_mut::visit_item_impl_mut(self, item);
        self.owner = None;
    }

    fn visit_item_trait_mut(&mut self, item: &mut syn::ItemTrait) {
        let (name, (_, arguments, _)) = (&item.ident, item.generics.split_for_impl());
        let of_trait = Some(syn::parse_quote!(#name #arguments));
        let owner = Owner {
            ty: None,
            generics: item.generics.clone(),
            of_trait,
            associated_types: Vec::new(),
        };
        let (vis, unsafety, keyword) = (&item.vis, item.unsafety, item.trait_token);
        let first = quote::quote!(#vis #unsafety #keyword);
        self.enter(owner, &item.attrs, first, item.brace_token.span.join());
        visit_mut::visit_item_trait_mut(self, item);
        self.owner = None;
    }

    fn visit_item_mod_mut(&mut self, item: &mut syn::ItemMod) {
        let is_macro = |attr: &&Attribute| {
            matches!(attr.style, syn::AttrStyle::Outer)
                && !attr.path().is_ident("path")
                && macro_in(&attr.meta).is_some()
        };
        let outer = self.around.len();
        self.around.extend(item.attrs.iter().filter(is_macro).cloned());
        let has_in_place = item.content.iter().flat_map(|it| &it.1).any(is_in_place);
        self.within(has_in_place, |this| visit_mut::visit_item_mod_mut(this, item));
        self.around.truncate(outer);
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        let has = |stmt: &Stmt| matches!(stmt, Stmt::Item(item) if is_in_place(item));
        self.within(block.stmts.iter().any(has), |this| visit_mut::visit_block_mut(this, block));
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let all = leaves(call.tokens.to_token_stream());
        for (index, _) in all.iter().enumerate().filter(|(_, leaf)| leaf.text == "async") {
            let mut rest = all[index + 1..].iter().skip_while(|leaf| leaf.text == "unsafe");
            if rest.next().is_some_and(|leaf| leaf.text == "fn")
                && let Some(first) = rest.next()
            {
                let second = rest.next().filter(|_| first.text == "$");
                let name = [first].into_iter().chain(second).map(|leaf| leaf.text.as_str());
                self.found.in_macros.push((name.collect(), first.span.byte_range().start));
            }
        }
    }
}
