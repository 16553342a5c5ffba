//! Folds the parts of an expansion that only rustc needs to read: all but the enums and `poll`.

use super::stand_in::StandIns;
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, Item, Pat, Stmt, parse_quote};

/// `has_arms` tells the statement that has the arms of the states in it.
pub fn fold(body: &mut Block, stand_ins: &mut StandIns, has_arms: impl Fn(&Stmt) -> bool) {
    let mut comment = |text: String| -> Stmt {
        let name = stand_ins.add("", format!("// {text}"), ";");
        parse_quote!(#name;)
    };
    let (last, mut folded) = (body.stmts.len().saturating_sub(1), None::<Vec<String>>);
    for (index, mut stmt) in std::mem::take(&mut body.stmts).into_iter().enumerate() {
        let is_poll = has_arms(&stmt);
        if !is_poll && index < last && !is_read(&stmt) {
            folded.get_or_insert_default().extend(name(&stmt));
            continue;
        }
        let names = folded.take().filter(|names| !names.is_empty()).map(|names| names.join(", "));
        body.stmts.extend(names.map(|names| comment(format!("Folded: {names}."))));
        Quiet.visit_stmt_mut(&mut stmt);
        if is_poll {
            let mut layout = Layout { has_arms: &has_arms, note: Some(comment(LAYOUT.to_owned())) };
            layout.visit_stmt_mut(&mut stmt);
        }
        body.stmts.push(stmt);
    }
}

const LAYOUT: &str = "Folded: code that never runs, and says which slots share bytes.";

/// Whether a statement is an enum of states, an import or an item of the user's.
fn is_read(stmt: &Stmt) -> bool {
    let Stmt::Item(item) = stmt else { return false };
    let last = item.to_token_stream().into_iter().last();
    let is_users = last.is_some_and(|token| !token.span().byte_range().is_empty());
    is_users
        || matches!(item, Item::Use(_))
        || matches!(item, Item::Enum(e) if !e.variants.is_empty())
}

fn name(stmt: &Stmt) -> Option<String> {
    match stmt {
        Stmt::Local(syn::Local { pat: Pat::Ident(name), .. }) => Some(&name.ident),
        Stmt::Item(Item::Enum(item)) => Some(&item.ident),
        _ => None,
    }
    .map(|name| format!("`{}`", name.to_string().trim_start_matches('_')))
}

/// Removes the lint levels and the hints for the optimiser that the expansion adds.
pub struct Quiet;

impl VisitMut for Quiet {
    fn visit_attributes_mut(&mut self, attrs: &mut Vec<Attribute>) {
        attrs.retain(|attr| {
            let is_hint = ["allow", "cfg_attr"].iter().any(|name| attr.path().is_ident(name));
            !is_hint || !attr.pound_token.span.byte_range().is_empty()
        });
    }
}

/// Folds what follows the `match` in the outermost block of `poll`.
struct Layout<'a, F> {
    has_arms: &'a F,
    note: Option<Stmt>,
}

impl<F: Fn(&Stmt) -> bool> VisitMut for Layout<'_, F> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        match block.stmts.iter().position(self.has_arms) {
            Some(at) if at + 1 < block.stmts.len() => {
                block.stmts.splice(at + 1.., self.note.take());
            }
            Some(_) => {}
            None => visit_mut::visit_block_mut(self, block),
        }
    }
}
