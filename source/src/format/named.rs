//! Lays out the items that `name = ..` writes.

use super::fold::Quiet;
use super::stand_in::StandIns;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, FieldValue, File, Item, ItemImpl, Path, Stmt, parse_quote};

fn implements(item: &ItemImpl, names: &[&str]) -> bool {
    item.trait_.as_ref().is_some_and(|(path, _)| {
        let last = path.segments.last();
        path.leading_colon.is_some() && last.is_some_and(|it| names.iter().any(|n| it.ident == n))
    })
}

/// The body of the `const _` that has the user's items and the `impl`s.
fn inner(file: &mut File) -> Option<&mut Vec<Stmt>> {
    let Item::Const(wrapper) = file.items.last_mut()? else { return None };
    if let Expr::Block(body) = &mut *wrapper.expr { Some(&mut body.block.stmts) } else { None }
}

/// The `impl` that has the arms of the states.
pub fn poll(file: &mut File) -> Option<&mut ItemImpl> {
    inner(file)?.iter_mut().find_map(|stmt| match stmt {
        Stmt::Item(Item::Impl(item)) if implements(item, &["Resume"]) => Some(item),
        _ => None,
    })
}

/// Takes the enum out of its macro, and folds what only inspection needs.
pub fn fold(file: &mut File, stand_ins: &mut StandIns) {
    for item in &mut file.items {
        if let Item::Macro(call) = item
            && let Ok(mut inside) = call.mac.parse_body::<syn::ItemEnum>()
        {
            inside.attrs.insert(0, parse_quote!(#[doc = " This is the input of `pin_project!`."]));
            *item = Item::Enum(inside);
        }
    }
    if let Some(stmts) = inner(file) {
        stmts.retain(|stmt| {
            !matches!(stmt, Stmt::Item(Item::Impl(it)) if implements(it, &["Named", "StateMachine"]))
        });
        let note = stand_ins.add("", "// Folded: the tables of `StateMachine`.".to_owned(), ";");
        stmts.push(parse_quote!(#note;));
    }
    Quiet.visit_file_mut(file);
    Short.visit_file_mut(file);
}

/// Writes the runtime's module as `fsm`, and a held value without the macro that advises on it.
struct Short;

impl VisitMut for Short {
    fn visit_path_mut(&mut self, path: &mut Path) {
        let names = path.segments.iter().map(|segment| segment.ident.to_string());
        if path.leading_colon.is_some() && names.take(2).eq(["explicit_fsm", "expansion"]) {
            let rest = path.segments.iter().skip(2);
            *path = parse_quote!(fsm #(::#rest)*);
        }
        visit_mut::visit_path_mut(self, path);
    }

    fn visit_field_value_mut(&mut self, field: &mut FieldValue) {
        visit_mut::visit_field_value_mut(self, field);
        let syn::Member::Named(name) = &field.member else { return };
        if let Expr::Macro(call) = &field.expr
            && call.mac.path.segments[0].ident == "fsm"
            && let Ok(value) = call.mac.parse_body()
        {
            field.expr = value;
        }
        if matches!(&field.expr, Expr::Path(value) if value.path.is_ident(name)) {
            field.colon_token = None;
        }
    }
}
