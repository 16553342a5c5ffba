//! Pins the public API, and what the published packages carry.
//!
//! rustdoc's JSON needs a nightly compiler, so the API is read from the source. Accept a change that
//! is meant with `INSTA_UPDATE=always`.

use std::fs;
use std::path::Path;
use std::process::Command;
use syn::{Attribute, Fields, Ident, ImplItem, Item, Type, UseTree, Visibility};

#[test]
fn runtime() {
    insta::assert_snapshot!(api("explicit_fsm", Path::new("runtime/src/lib.rs")));
}

#[test]
fn snapshot() {
    insta::assert_snapshot!(api("explicit_fsm_snapshot", Path::new("snapshot/src/lib.rs")));
}

#[test]
fn each_published_package_has_the_readme_and_the_licences() {
    let mut published = 0;
    for folder in fs::read_dir(".").unwrap().map(|entry| entry.unwrap().path()) {
        let manifest = fs::read_to_string(folder.join("Cargo.toml"));
        if manifest.is_ok_and(|text| !text.contains("publish = false")) {
            let arguments = ["package", "--list", "--allow-dirty", "--offline"];
            let output = Command::new(env!("CARGO")).args(arguments).current_dir(&folder).output();
            let output = output.unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            let files = String::from_utf8(output.stdout).unwrap();
            for wanted in ["README.md", "LICENSE-APACHE", "LICENSE-MIT"] {
                assert!(files.lines().any(|file| file == wanted), "{folder:?} lacks {wanted}");
            }
            published += 1;
        }
    }
    assert!(published > 0);
}

/// The public items of a public module without their docs and bodies, and then its modules.
fn api(path: &str, file: &Path) -> String {
    let (mut items, mut exported, mut modules) = (Vec::new(), Vec::new(), String::new());
    for mut item in parse(file) {
        match &mut item {
            Item::Mod(module) if is_public(&module.vis, &module.attrs) => {
                modules += &api(&format!("{path}::{}", module.ident), &child(file, &module.ident));
                module.attrs.retain(is_part_of_api);
            }
            Item::Mod(module) if matches!(module.vis, Visibility::Public(_)) => continue,
            Item::Use(import) if is_public(&import.vis, &import.attrs) => {
                names(&import.tree, &mut exported);
            }
            _ => exported.extend(public_name(&item).cloned()),
        }
        flatten(item, file, &mut items);
    }
    let items = items.into_iter().filter_map(|item| outline(item, &exported)).collect();
    let mut outline: syn::File = syn::parse_quote!();
    outline.items = items;
    format!("// {path}\n{}\n{modules}", prettyplease::unparse(&outline))
}

fn parse(file: &Path) -> Vec<Item> {
    syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap().items
}

fn child(parent: &Path, name: &Ident) -> std::path::PathBuf {
    let file = parent.with_file_name(format!("{name}.rs"));
    if file.exists() { file } else { file.with_extension("").join("mod.rs") }
}

/// Replaces a private module with its items, which the parent may export.
fn flatten(item: Item, file: &Path, items: &mut Vec<Item>) {
    match item {
        Item::Mod(module) if !is_public(&module.vis, &module.attrs) && module.content.is_none() => {
            let file = child(file, &module.ident);
            parse(&file).into_iter().for_each(|item| flatten(item, &file, items));
        }
        item => items.push(item),
    }
}

fn names(tree: &UseTree, found: &mut Vec<Ident>) {
    match tree {
        UseTree::Path(path) => names(&path.tree, found),
        UseTree::Group(group) => group.items.iter().for_each(|tree| names(tree, found)),
        UseTree::Name(name) => found.push(name.ident.clone()),
        UseTree::Rename(rename) => found.push(rename.ident.clone()),
        UseTree::Glob(_) => panic!("export each item by its name"),
    }
}

fn public_name(item: &Item) -> Option<&Ident> {
    let (vis, attrs, name) = match item {
        Item::Const(it) => (&it.vis, &it.attrs, &it.ident),
        Item::Enum(it) => (&it.vis, &it.attrs, &it.ident),
        Item::Fn(it) => (&it.vis, &it.attrs, &it.sig.ident),
        Item::Static(it) => (&it.vis, &it.attrs, &it.ident),
        Item::Struct(it) => (&it.vis, &it.attrs, &it.ident),
        Item::Trait(it) => (&it.vis, &it.attrs, &it.ident),
        Item::Type(it) => (&it.vis, &it.attrs, &it.ident),
        _ => return None,
    };
    is_public(vis, attrs).then_some(name)
}

fn is_public(vis: &Visibility, attrs: &[Attribute]) -> bool {
    let hides = |attr: &Attribute| {
        attr.path().is_ident("doc") && attr.parse_args().is_ok_and(|it: Ident| it == "hidden")
    };
    matches!(vis, Visibility::Public(_)) && !attrs.iter().any(hides)
}

fn is_part_of_api(attr: &Attribute) -> bool {
    ["cfg", "cfg_attr", "derive", "non_exhaustive"].iter().any(|name| attr.path().is_ident(name))
}

/// What a user can rely on of an item, if anything.
fn outline(mut item: Item, exported: &[Ident]) -> Option<Item> {
    let is_shown = match &mut item {
        Item::Mod(module) => is_public(&module.vis, &module.attrs),
        Item::Use(import) => is_public(&import.vis, &import.attrs),
        Item::Impl(block) => {
            let is_inherent = block.trait_.is_none();
            block.items.retain(|member| match member {
                ImplItem::Fn(it) => is_inherent && is_public(&it.vis, &it.attrs),
                ImplItem::Const(it) => is_public(&it.vis, &it.attrs),
                _ => true,
            });
            let Type::Path(ty) = &*block.self_ty else { return None };
            exported.contains(&ty.path.segments.last()?.ident)
                && !(is_inherent && block.items.is_empty())
        }
        item => public_name(item).is_some_and(|name| exported.contains(name)),
    };
    if let Item::Struct(it) = &mut item {
        match &mut it.fields {
            Fields::Named(it) => keep_public(&mut it.named),
            Fields::Unnamed(it) => keep_public(&mut it.unnamed),
            Fields::Unit => {}
        }
    }
    syn::visit_mut::VisitMut::visit_item_mut(&mut Bare, &mut item);
    is_shown.then_some(item)
}

fn keep_public(fields: &mut syn::punctuated::Punctuated<syn::Field, syn::Token![,]>) {
    *fields = fields.iter().filter(|it| is_public(&it.vis, &it.attrs)).cloned().collect();
}

/// Removes bodies, docs and `mut` on parameters.
struct Bare;

impl syn::visit_mut::VisitMut for Bare {
    fn visit_attributes_mut(&mut self, attrs: &mut Vec<Attribute>) {
        attrs.retain(is_part_of_api);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.clear();
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        pattern.mutability = None;
    }

    fn visit_receiver_mut(&mut self, receiver: &mut syn::Receiver) {
        receiver.mutability = None;
    }
}
