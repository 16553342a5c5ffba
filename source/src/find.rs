//! Finds the async fns of a file, and gives each a name that no other has.

use explicit_fsm_lowering::model::Extent;
use quote::ToTokens;
use std::collections::HashMap;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, ItemFn, Signature, Type, Visibility};

/// An `async fn` with a body.
pub struct Function {
    /// `name` or `module::Type::name`; where that is not enough to tell it from the others,
    /// `<Type as Trait>::name` or `name@line`.
    pub name: String,
    /// The line of its name.
    pub line: usize,
    /// From its visibility to its closing brace.
    pub extent: Extent,
    pub(crate) item: ItemFn,
    path: String,
    /// The path with `<Type as Trait>` for `Type`.
    qualified: String,
}

pub fn functions(mut file: syn::File) -> Vec<Function> {
    let mut finder = Finder::default();
    finder.visit_file_mut(&mut file);
    let mut uses = HashMap::<String, usize>::new();
    for function in &finder.found {
        *uses.entry(function.path.clone()).or_default() += 1;
        if function.qualified != function.path {
            *uses.entry(function.qualified.clone()).or_default() += 1;
        }
    }
    for function in &mut finder.found {
        let unique = [&function.path, &function.qualified].into_iter().find(|n| uses[*n] == 1);
        function.name = unique.cloned().unwrap_or_else(|| function.with_line());
    }
    finder.found
}

/// The function of exactly this name, or else the only one whose name ends in it.
pub fn select<'a>(functions: &'a [Function], name: &str) -> Result<&'a Function, String> {
    let plain = name.replace("r#", "");
    let tail = format!("::{plain}");
    let spellings = |function: &Function| {
        [function.path.clone(), function.qualified.clone(), function.with_line()]
    };
    let spelt = |test: &dyn Fn(&String) -> bool| -> Vec<_> {
        functions.iter().filter(|function| spellings(function).iter().any(test)).collect()
    };
    let mut meant = spelt(&|spelling| *spelling == plain);
    if meant.is_empty() {
        meant = spelt(&|spelling| spelling.ends_with(&tail));
    }
    let list = |functions: Vec<&Function>| -> String {
        functions.iter().map(|function| format!("\n    {}", function.name)).collect()
    };
    match meant[..] {
        [function] => Ok(function),
        [] if functions.is_empty() => Err(format!("no async fn `{name}`; the file has none")),
        [] => Err(format!("no async fn `{name}`; the file has:{}", list(spelt(&|_| true)))),
        _ => Err(format!("`{name}` is ambiguous; name one of:{}", list(meant))),
    }
}

impl Function {
    fn with_line(&self) -> String {
        format!("{}@{}", self.path, self.line)
    }
}

#[derive(Default)]
struct Finder {
    /// The start of the path, and of the qualified path, of what is visited.
    scope: (String, String),
    found: Vec<Function>,
}

impl Finder {
    fn within(&mut self, name: &str, qualified: &str, visit: impl FnOnce(&mut Self)) {
        let inner = (format!("{}{name}::", self.scope.0), format!("{}{qualified}::", self.scope.1));
        let outer = std::mem::replace(&mut self.scope, inner);
        visit(self);
        self.scope = outer;
    }

    fn function(
        &mut self,
        attrs: &[Attribute],
        vis: &Visibility,
        sig: &Signature,
        body: &mut Block,
    ) {
        let name = sig.ident.unraw().to_string();
        if sig.asyncness.is_some() {
            let first = if let Visibility::Inherited = vis { sig.span() } else { vis.span() };
            let (start, end) = (first.start(), body.brace_token.span.close().end());
            let attrs = attrs.iter().filter(|attr| !attr.path().is_ident("doc")).cloned().collect();
            self.found.push(Function {
                name: String::new(),
                line: sig.ident.span().start().line,
                extent: Extent { start: (start.line, start.column), end: (end.line, end.column) },
                item: ItemFn {
                    attrs,
                    vis: vis.clone(),
                    modifiers: Default::default(),
                    sig: sig.clone(),
                    block: Box::new(body.clone()),
                },
                path: format!("{}{name}", self.scope.0),
                qualified: format!("{}{name}", self.scope.1),
            });
        }
        self.within(&name, &name, |this| this.visit_block_mut(body));
    }
}

impl VisitMut for Finder {
    fn visit_item_fn_mut(&mut self, item: &mut ItemFn) {
        self.function(&item.attrs, &item.vis, &item.sig, &mut item.block);
    }

    fn visit_impl_item_fn_mut(&mut self, item: &mut syn::ImplItemFn) {
        self.function(&item.attrs, &item.vis, &item.sig, &mut item.block);
    }

    fn visit_trait_item_fn_mut(&mut self, item: &mut syn::TraitItemFn) {
        if let Some(body) = &mut item.default {
            self.function(&item.attrs, &Visibility::Inherited, &item.sig, body);
        }
    }

    fn visit_item_mod_mut(&mut self, item: &mut syn::ItemMod) {
        let name = item.ident.unraw().to_string();
        self.within(&name, &name, |this| visit_mut::visit_item_mod_mut(this, item));
    }

    fn visit_item_trait_mut(&mut self, item: &mut syn::ItemTrait) {
        let name = item.ident.unraw().to_string();
        self.within(&name, &name, |this| visit_mut::visit_item_trait_mut(this, item));
    }

    fn visit_item_impl_mut(&mut self, item: &mut syn::ItemImpl) {
        let name = type_name(&item.self_ty);
        let qualified = match &item.trait_ {
            Some((path, _)) => format!("<{name} as {}>", last_name(path)),
            None => name.clone(),
        };
        self.within(&name, &qualified, |this| visit_mut::visit_item_impl_mut(this, item));
    }

    /// Looks into a macro call that wraps plain items, such as `cfg_net! { .. }`.
    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let items = |input: ParseStream<'_>| -> syn::Result<Vec<syn::Item>> {
            std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse())).collect()
        };
        for item in &mut items.parse2(std::mem::take(&mut call.tokens)).unwrap_or_default() {
            self.visit_item_mut(item);
        }
    }
}

/// The name by which people know a type: `Pool` for `&'a crate::Pool<T>`.
fn type_name(ty: &Type) -> String {
    match ty {
        Type::Path(ty) => last_name(&ty.path),
        Type::Reference(ty) => type_name(&ty.elem),
        Type::Paren(ty) => type_name(&ty.elem),
        Type::TraitObject(object) => match object.bounds.first() {
            Some(syn::TypeParamBound::Trait(bound)) => last_name(&bound.path),
            _ => "dyn".to_owned(),
        },
        other => other.to_token_stream().to_string().replace(' ', ""),
    }
}

fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|segment| segment.ident.unraw().to_string()).unwrap_or_default()
}
