//! The items of an inner block hide the variables that are declared outside it.

use super::{Resolver, Scope};
use crate::passes::hoist::{declared_names, may_declare};
use crate::syntax::tokens::{mentions, unraw};
use quote::{ToTokens, quote};
use syn::{Block, Expr, Fields, Item, Stmt};

fn items(block: &Block) -> impl Iterator<Item = &Item> {
    block
        .stmts
        .iter()
        .filter_map(|stmt| if let Stmt::Item(item) = stmt { Some(item) } else { None })
}

fn declares_values(item: &&Item) -> bool {
    match item {
        Item::Struct(item) => !matches!(item.fields, Fields::Named(_)),
        _ => matches!(item, Item::Fn(_) | Item::Const(_) | Item::Static(_) | Item::ForeignMod(_)),
    }
}

impl Resolver<'_, '_> {
    /// Takes the variables that a block's items hide out of scope. Returns the scope to go back to.
    pub(super) fn hide_behind_items(&mut self, block: &Block) -> Option<Scope> {
        let names = Vec::from_iter(items(block).filter(declares_values).flat_map(declared_names));
        let outer = (!names.is_empty()).then(|| self.scope.clone())?;
        self.scope.retain(|((spelling, _), _)| names.iter().all(|name| unraw(name) != *spelling));
        Some(outer)
    }

    /// A statement by which rustc confirms that the imports of a block hide no variable that it names.
    pub(super) fn imports_hide_nothing(&self, block: &Block) -> Option<Stmt> {
        let imports = Vec::from_iter(items(block).filter(|item| matches!(item, Item::Use(_))));
        let variables = self.scope.iter().map(|&(_, var)| &self.body.vars[var].ident);
        let names = Vec::from_iter(variables.filter(|&name| {
            name != "self"
                && imports.iter().any(|import| may_declare(import, name))
                && mentions(block.to_token_stream(), &unraw(name)) > 0
        }));
        let fsm = &self.body.fsm;
        let marker = quote!(#fsm::VariableThatNoImportMayHide);
        let check = quote!(#fsm::typed! { #(let #names = #marker;)* { #(#imports)* #(let #marker = #names;)* } };);
        let is_needed = !names.is_empty() && !self.body.options.origins;
        is_needed.then_some(Stmt::Expr(Expr::Verbatim(check), None))
    }
}
