//! Finds the async fns and blocks of a file, and gives each a name that no other has.

use explicit_fsm_lowering::model::{Extent, Machine};
use explicit_fsm_lowering::{Options, Subject};
use quote::ToTokens;
use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, Expr, Generics, Ident, ItemFn, Signature, Type, Visibility};

/// An `async fn` with a body, or an async block.
pub struct Function {
    /// `name` or `module::Type::name`; where that is not enough to tell it from the others,
    /// `<Type as Trait>::name` or `name@line`. A block is `name::block@line`.
    pub name: String,
    /// The line of its name, or of the `async` of a block.
    pub line: usize,
    /// From its visibility, or its `async`, to its closing brace.
    pub extent: Extent,
    pub(crate) subject: Subject,
    /// Its machine with the types of a build, if one has been made.
    pub built: Option<Machine>,
    /// The names that choose it, in the order of preference.
    spellings: Vec<String>,
    /// The names of the function that it is, or is in, of which the last is that function's alone.
    home: Vec<String>,
}

impl Function {
    pub fn is_block(&self) -> bool {
        self.subject.block.is_some()
    }
}

pub fn functions(mut file: syn::File, options: &Options) -> Vec<Function> {
    let (scope, found, plain) = Default::default();
    let mut finder = Finder { options, scope, owner: None, found, plain };
    finder.visit_file_mut(&mut file);
    let (mut found, plain) = (finder.found, Rc::new(finder.plain));
    found.sort_by_key(|function| function.extent.start);
    let mut uses = HashMap::<String, usize>::new();
    for function in &mut found {
        function.spellings.dedup();
        function.spellings.iter().for_each(|name| *uses.entry(name.clone()).or_default() += 1);
    }
    for function in &mut found {
        let unique = function.spellings.iter().find(|name| uses[*name] == 1);
        function.name = unique.or(function.spellings.last()).cloned().unwrap_or_default();
        function.subject.plain_functions = Rc::clone(&plain);
    }
    found
}

/// The functions of which one of these spellings is exactly `name`, or else ends in it.
fn spelt<'a>(
    functions: &'a [Function],
    name: &str,
    spellings: fn(&Function) -> &[String],
) -> Vec<&'a Function> {
    let plain = name.replace("r#", "");
    let tail = format!("::{plain}");
    let such = |test: &dyn Fn(&String) -> bool| -> Vec<_> {
        functions.iter().filter(|function| spellings(function).iter().any(test)).collect()
    };
    let exact = such(&|spelling| *spelling == plain);
    if exact.is_empty() { such(&|spelling| spelling.ends_with(&tail)) } else { exact }
}

/// The functions that a name may mean, and the blocks in them.
pub fn matching<'a>(functions: &'a [Function], name: &str) -> Vec<&'a Function> {
    let homes = spelt(functions, name, |function| &function.home);
    if homes.is_empty() { spelt(functions, name, |function| &function.spellings) } else { homes }
}

/// The function of exactly this name, or else the only one whose name ends in it.
pub fn select<'a>(functions: &'a [Function], name: &str) -> Result<&'a Function, String> {
    let list = |functions: Vec<&Function>| -> String {
        functions.iter().map(|function| format!("\n    {}", function.name)).collect()
    };
    let mut meant = spelt(functions, name, |function| &function.spellings);
    if meant.is_empty() {
        meant = matching(functions, name);
    }
    match meant[..] {
        [function] => Ok(function),
        [] if functions.is_empty() => Err(format!("no async fn `{name}`; the file has none")),
        [] => {
            Err(format!("no async fn `{name}`; the file has:{}", list(functions.iter().collect())))
        }
        _ => Err(format!("`{name}` is ambiguous; name one of:{}", list(meant))),
    }
}

/// As `select`, with the blocks in the function. One that is not `async` gives only its blocks.
pub fn select_with_blocks<'a>(
    functions: &'a [Function],
    name: &str,
) -> Result<Vec<&'a Function>, String> {
    let meant = matching(functions, name);
    let home = match (select(functions, name), meant.first()) {
        (Ok(block), _) if block.subject.block.is_some() => return Ok(vec![block]),
        (Ok(function), _) => &function.home,
        (_, Some(first)) if meant.iter().all(|other| other.home == first.home) => return Ok(meant),
        (Err(why), _) => return Err(why),
    };
    Ok(functions.iter().filter(|function| function.home == *home).collect())
}

struct Finder<'a> {
    options: &'a Options,
    /// The start of the path, and of the qualified path, of what is visited.
    scope: (String, String),
    owner: Option<(Ident, Generics)>,
    found: Vec<Function>,
    /// The names of the functions that are not `async`.
    plain: HashSet<String>,
}

impl Finder<'_> {
    fn within(&mut self, name: &str, qualified: &str, visit: impl FnOnce(&mut Self)) {
        let inner = (format!("{}{name}::", self.scope.0), format!("{}{qualified}::", self.scope.1));
        let outer = (std::mem::replace(&mut self.scope, inner), self.owner.take());
        visit(self);
        (self.scope, self.owner) = outer;
    }

    fn function(
        &mut self,
        attrs: &[Attribute],
        vis: &Visibility,
        sig: &Signature,
        body: &mut Block,
    ) {
        let (name, place) = (sig.ident.unraw().to_string(), sig.ident.span().start());
        let (path, line) = (format!("{}{name}", self.scope.0), place.line);
        let home = vec![
            path.clone(),
            format!("{}{name}", self.scope.1),
            format!("{path}@{line}"),
            format!("{path}@{line}:{}", place.column + 1),
        ];
        let mut subject = Subject::new(ItemFn {
            attrs: attrs.iter().filter(|attr| !attr.path().is_ident("doc")).cloned().collect(),
            vis: vis.clone(),
            modifiers: Default::default(),
            sig: sig.clone(),
            block: Box::new(body.clone()),
        });
        subject.owner.clone_from(&self.owner);
        let mut add = |subject, line, extent, spellings| {
            let (name, home) = (String::new(), home.clone());
            self.found.push(Function { name, line, extent, subject, built: None, spellings, home });
        };
        // A function on which the lowering fails is listed, so that viewing it reports the failure.
        let blocks = catch_unwind(AssertUnwindSafe(|| subject.blocks(self.options)));
        let is_listed = sig.asyncness.is_some() || blocks.is_err();
        for block in blocks.unwrap_or_default() {
            let Some((extent @ Extent { start: (line, column), .. }, _)) = block.block else {
                continue;
            };
            let ends = [format!("@{line}"), format!("@{line}:{}", column + 1), String::new()];
            add(block, line, extent, ends.map(|end| format!("{path}::block{end}")).into());
        }
        if is_listed {
            let first = if let Visibility::Inherited = vis { sig.span() } else { vis.span() };
            let (start, end) = (first.start(), body.brace_token.span.close().end());
            let extent = Extent { start: (start.line, start.column), end: (end.line, end.column) };
            add(subject, line, extent, home.clone());
        } else {
            self.plain.insert(name.clone());
        }
        self.within(&name, &name, |this| this.visit_block_mut(body));
    }

    /// The value of a `static` or a `const`, which may have blocks too.
    fn initialiser(&mut self, name: &Ident, value: &Expr) {
        let mut function: ItemFn = syn::parse_quote!(
            fn f() {}
        );
        function.sig.ident = name.clone();
        function.block.stmts.push(syn::Stmt::Expr(value.clone(), None));
        self.function(&[], &Visibility::Inherited, &function.sig, &mut function.block);
    }
}

impl VisitMut for Finder<'_> {
    fn visit_item_static_mut(&mut self, item: &mut syn::ItemStatic) {
        self.initialiser(&item.ident, &item.expr);
    }

    fn visit_item_const_mut(&mut self, item: &mut syn::ItemConst) {
        self.initialiser(&item.ident, &item.expr);
    }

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
        self.within(&name, &name, |this| {
            this.owner = Some((item.ident.clone(), item.generics.clone()));
            visit_mut::visit_item_trait_mut(this, item);
        });
    }

    fn visit_item_impl_mut(&mut self, item: &mut syn::ItemImpl) {
        let name = type_name(&item.self_ty);
        let qualified = match &item.trait_ {
            Some((path, _)) => format!("<{name} as {}>", last_name(path)),
            None => name.clone(),
        };
        self.within(&name, &qualified, |this| {
            let owner = syn::parse_str(&name).unwrap_or_else(|_| syn::parse_quote!(This));
            this.owner = Some((owner, item.generics.clone()));
            visit_mut::visit_item_impl_mut(this, item);
        });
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
