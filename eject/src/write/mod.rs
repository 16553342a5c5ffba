//! Lays out what the printer wrote, with the user's comments.
//!
//! prettyplease prints it, and then rustfmt if there is one. Neither sees a comment or the input of
//! the user's macros: an identifier stands in for those until the end.

mod original;
mod rustfmt;
mod stand_ins;

pub use rustfmt::Rustfmt;

use crate::find::Site;
use crate::text::indentation;
use crate::tokens::leaves;
use explicit_fsm_source::format_items;
use original::Original;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use stand_ins::StandIns;
use syn::visit_mut::VisitMut;
use syn::{Attribute, ImplItem, Item, parse_quote};

/// Writes for the place of one function.
pub struct Writer<'a> {
    pub site: &'a Site,
    /// The text that the site is in.
    pub text: &'a str,
    pub rustfmt: &'a Rustfmt,
}

impl Writer<'_> {
    /// The text of a function, from its first token, and of the items that go with it.
    pub fn machine(
        &self,
        function: TokenStream,
        items: TokenStream,
    ) -> syn::Result<(String, String)> {
        let mut function: syn::File = syn::parse2(function)?;
        let mut items: syn::File = syn::parse2(items)?;
        let mut stand_ins = StandIns::default();
        let mut original = Original::new(self.site, self.text, &mut stand_ins);
        original.keep_text(&mut items);
        original.keep_text(&mut function);
        original.place_comments(&mut items);
        original.place_comments(&mut function);
        let unplaced = original.unplaced();
        function.items.splice(0..0, unplaced.iter().map(|name| parse_quote!(#name!();)));

        let inherited: Vec<_> = self.site.attributes.iter().filter_map(inherited).collect();
        let function = self.lay_out(function, &[], self.site.range.start, &mut stand_ins)?;
        let items = self.lay_out(items, &inherited, self.site.item.start, &mut stand_ins)?;
        Ok((function.trim_start().to_owned(), items))
    }

    /// The text of items that have none of the user's code.
    pub fn items(&self, items: TokenStream) -> syn::Result<String> {
        self.lay_out(syn::parse2(items)?, &[], self.site.item.start, &mut StandIns::default())
    }

    /// Indents items as the line of the byte `like` is.
    fn lay_out(
        &self,
        mut file: syn::File,
        attributes: &[Attribute],
        like: usize,
        stand_ins: &mut StandIns,
    ) -> syn::Result<String> {
        stand_ins.visit_file_mut(&mut file);
        let (mut tokens, mut previous) = (TokenStream::new(), None);
        for mut item in file.items {
            let kind = Kind::of(&item);
            if previous
                .is_some_and(|it| it != Kind::Comment && (it, kind) != (Kind::Use, Kind::Use))
            {
                tokens.extend(stand_ins.blank_line());
            }
            previous = Some(kind);
            let is_wanted = |it: &&Attribute| match &item {
                Item::Use(_) | Item::Macro(_) => kind != Kind::Comment && it.path().is_ident("cfg"),
                _ => true,
            };
            tokens.extend(attributes.iter().filter(is_wanted).map(ToTokens::to_token_stream));
            if let Item::Impl(block) = &mut item {
                space_out(&mut block.items, stand_ins)?;
            }
            tokens.extend(opened(item, stand_ins));
        }
        // Modules around the items have the formatters indent them, and leave strings alone.
        let depth = self.rustfmt.depth(indentation(self.text, like));
        let printed = format_items((0..depth).fold(tokens, |inner, _| quote!(mod m { #inner })))?;
        let printed = self.rustfmt.format(&printed).unwrap_or(printed);
        let lines: Vec<_> = printed.lines().collect();
        Ok(stand_ins.restore(&lines[depth..lines.len() - depth].join("\n")))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Comment,
    Use,
    Other,
}

impl Kind {
    fn of(item: &Item) -> Self {
        match item {
            Item::Macro(call) if StandIns::is_line(&call.mac) => Self::Comment,
            Item::Use(_) => Self::Use,
            _ => Self::Other,
        }
    }
}

/// What the items need of an attribute of the function, now that they have its code.
fn inherited(attribute: &Attribute) -> Option<Attribute> {
    let syn::MetaList { path, tokens, .. } = attribute.meta.require_list().ok()?;
    match path.get_ident()?.to_string().as_str() {
        "cfg" => Some(parse_quote!(#[cfg(#tokens)])),
        "allow" | "expect" => Some(parse_quote!(#[allow(#tokens)])),
        _ => None,
    }
}

fn space_out(items: &mut Vec<ImplItem>, stand_ins: &mut StandIns) -> syn::Result<()> {
    for index in (1..items.len()).rev() {
        if !matches!(items[index - 1], ImplItem::Macro(_)) {
            items.insert(index, syn::parse2(stand_ins.blank_line())?);
        }
    }
    Ok(())
}

/// `pin_project! { .. }` as a module, whose items are formatted.
fn opened(item: Item, stand_ins: &mut StandIns) -> TokenStream {
    if let Item::Macro(call) = &item
        && call.mac.path.segments.last().is_some_and(|last| last.ident == "pin_project")
        && let Ok(mut inner) = call.mac.parse_body::<syn::File>()
    {
        Pins(stand_ins).visit_file_mut(&mut inner);
        let path: String = leaves(&call.mac.path).into_iter().map(|leaf| leaf.text).collect();
        let (attributes, name) = (&call.attrs, stand_ins.module(path + "!"));
        return quote!(#(#attributes)* mod #name { #inner });
    }
    item.into_token_stream()
}

/// Keeps `#[pin]` on the line of its field.
struct Pins<'a>(&'a mut StandIns);

impl VisitMut for Pins<'_> {
    fn visit_field_mut(&mut self, field: &mut syn::Field) {
        if let Some(name) = &mut field.ident
            && field.attrs.pop_if(|attribute| attribute.path().is_ident("pin")).is_some()
        {
            *name = self.0.code(format!("#[pin] {name}"), name.span());
        }
    }
}
