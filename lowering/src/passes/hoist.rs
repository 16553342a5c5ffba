//! Takes items out of the body, which the expansion has several copies of, each cut into arms.
//!
//! ```text
//! { a(); static N: u8 = 0; b().await }   =>   static N: u8 = 0;  and  { a(); b().await }
//! ```

use crate::ir::marks;
use crate::ir::patterns::each_ident;
use crate::passes::identity::Identity;
use crate::passes::late_items;
use crate::passes::resolve::macros::{name_of, tokens_await};
use crate::passes::signature::Parameter;
use crate::syntax::options::Options;
use crate::syntax::tokens::{each_list, format_captures, is_punct, mentions, unraw};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Ident, Item, Stmt, UseTree};

/// Macros that are called as statements and declare only items.
const DECLARING: [&str; 4] = ["thread_local", "task_local", "lazy_static", "bitflags"];

#[derive(Default)]
pub struct Hoisted {
    pub items: Vec<Item>,
    /// The names of those from an inner block, if a macro outside that block might use them.
    pub lifted: Vec<Ident>,
    /// The macros that the body defines, and whether each awaits.
    pub macros: HashMap<String, bool>,
}

struct Hoister<'o> {
    identity: Identity<'o>,
    hoisted: Hoisted,
    function: TokenStream,
    depth: usize,
    /// Whether this point lies in a closure or an async block, which is never cut into arms.
    in_closure: bool,
    /// The names of the variables so far.
    variables: Vec<String>,
    /// The names in all the patterns of the function, unless the expansion is only to be read.
    bound: Option<HashSet<String>>,
    /// The names that the enclosing inner blocks declare and keep.
    left_behind: Vec<Option<Ident>>,
    /// The imports of each that has any. They may be of traits.
    imports: Vec<Vec<syn::ItemUse>>,
    refusal: Option<syn::Error>,
}

pub fn hoist(
    block: &mut Block,
    parameters: &[Parameter],
    options: &Options,
) -> syn::Result<Hoisted> {
    let variables = Vec::from_iter(bound_by(parameters).iter().map(unraw));
    let bound = (!options.origins).then(|| late_items::variables(block, &variables));
    let mut hoister = Hoister {
        identity: Identity::new(&options.redefined),
        hoisted: Hoisted::default(),
        function: block.to_token_stream(),
        depth: 0,
        in_closure: false,
        variables,
        bound,
        left_behind: Vec::new(),
        imports: Vec::new(),
        refusal: None,
    };
    hoister.visit_block_mut(block);
    hoister.refusal.map_or(Ok(hoister.hoisted), Err)
}

fn declares_items(call: &syn::Macro) -> bool {
    DECLARING.contains(&name_of(call).0.as_str())
}

/// In a constant, a macro that has an effect at run time fails to compile.
fn in_constant(call: &syn::StmtMacro) -> Item {
    syn::parse_quote!(#[allow(unused)] const _: () = { #call };)
}

fn item_name(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Mod(item) => Some(&item.ident),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Union(item) => Some(&item.ident),
        _ => None,
    }
}

/// The same with what an `extern` block or an `extern crate` declares.
pub fn declared_names(item: &Item) -> Vec<Ident> {
    let foreign = |item: &syn::ForeignItem| {
        let words = item.to_token_stream().into_iter().filter_map(|token| match token {
            TokenTree::Ident(word) => Some(word),
            _ => None,
        });
        words.skip_while(|word| word != "fn" && word != "static").skip(1).find(|word| word != "mut")
    };
    let mut names = match item {
        Item::ForeignMod(block) => block.items.iter().filter_map(foreign).collect(),
        Item::ExternCrate(item) => item.rename.iter().map(|(_, name)| name.clone()).collect(),
        _ => Vec::from_iter(item_name(item).cloned()),
    };
    names.retain(|name| name != "_");
    names
}

fn macro_calls(tokens: TokenStream) -> usize {
    let mut count = 0;
    each_list(tokens, &mut |list| {
        let is_call = |three: &&[TokenTree]| {
            matches!(three, [TokenTree::Ident(_), _, TokenTree::Group(_)])
                && is_punct(three.get(1), '!')
        };
        count += list.windows(3).filter(is_call).count();
    });
    count
}

/// Has rustc confirm that the `lifted` items in `rest` hide nothing from outside the function. A glob
/// import makes such a name ambiguous.
pub fn hiding_nothing(lifted: &[Ident], rest: TokenStream) -> TokenStream {
    if lifted.is_empty() {
        return rest;
    }
    quote! {
        #(#[allow(warnings, clippy::all, clippy::pedantic, clippy::restriction)]
        const _: () = {
            enum RenameThisItem { #lifted }
            use RenameThisItem::*;
            use #lifted as _;
        };)*
        { #rest }
    }
}

fn defined_macro(stmt: &Stmt) -> Option<&Ident> {
    if let Stmt::Item(Item::Macro(item)) = stmt { item.ident.as_ref() } else { None }
}

fn imported(tree: &UseTree) -> Vec<Option<Ident>> {
    match tree {
        UseTree::Path(path) => {
            let own = |name: Option<Ident>| {
                name.map(|name| if name == "self" { path.ident.clone() } else { name })
            };
            imported(&path.tree).into_iter().map(own).collect()
        }
        UseTree::Name(name) => vec![Some(name.ident.clone())],
        UseTree::Rename(name) => vec![Some(name.rename.clone())],
        UseTree::Glob(_) => vec![None],
        UseTree::Group(group) => group.items.iter().flat_map(imported).collect(),
    }
}

fn has_closure(value: &syn::Expr) -> bool {
    marks::any(
        |finder| finder.visit_expr_mut(&mut value.clone()),
        |part| matches!(part, syn::Expr::Closure(_)),
    )
}

/// What an item declares, if it has no identity and so is repeated in each arm. `None` is a glob.
fn repeated(item: &Item, identity: &Identity) -> Option<Vec<Option<Ident>>> {
    match item {
        Item::Use(item) => Some(imported(&item.tree)),
        Item::Const(item)
            if !identity.may_declare(item.expr.to_token_stream()) && !has_closure(&item.expr) =>
        {
            Some(vec![Some(item.ident.clone())])
        }
        Item::Type(item) => Some(vec![Some(item.ident.clone())]),
        Item::Macro(item) => Some(item.ident.iter().cloned().map(Some).collect()),
        _ => None,
    }
}

/// Whether an item may declare a name.
pub fn may_declare(item: &Item, name: &Ident) -> bool {
    let is_it = |declared: &Ident| unraw(declared) == unraw(name);
    match item {
        Item::Use(item) => imported(&item.tree).iter().any(|name| name.as_ref().is_none_or(is_it)),
        Item::Macro(item) => item.ident.is_none(),
        Item::ForeignMod(_) | Item::Verbatim(_) => true,
        _ => item_name(item).is_some_and(is_it),
    }
}

fn bound_by(parameters: &[Parameter]) -> Vec<Ident> {
    let mut names = Vec::new();
    for parameter in parameters {
        match parameter.pattern.clone() {
            Some(mut pat) => each_ident(&mut pat, &mut |name| names.push(name.ident.clone())),
            None => names.push(parameter.name.clone()),
        }
    }
    names
}

/// Puts the statement that takes the arguments in front of the rest, which holds the items. Where an
/// item may be named as a parameter, the rest gets a block, and rustc confirms that it is not.
pub fn after_arguments(
    taking: TokenStream,
    rest: TokenStream,
    parameters: &[Parameter],
    items: &[Item],
) -> TokenStream {
    let mut names = bound_by(parameters);
    names.retain(|name| name != "self" && items.iter().any(|item| may_declare(item, name)));
    if names.is_empty() {
        return quote!(#taking #rest);
    }
    let marker = quote!(::explicit_fsm::expansion::ParameterThatNoItemMayHide);
    quote! {
        #taking
        #(#[allow(warnings, clippy::all, clippy::pedantic, clippy::restriction)] let #names = #marker;)*
        {
            #(let #marker = #names;)*
            #rest
        }
    }
}

/// If the token at `index` is plainly a new variable, the tokens of its list that can see it.
fn scope_of(list: &[TokenTree], index: usize) -> Option<Range<usize>> {
    let text = |at: Option<usize>| match at.and_then(|at| list.get(at)) {
        Some(TokenTree::Group(_)) => "()".to_owned(),
        token => token.map(ToString::to_string).unwrap_or_default(),
    };
    let is_mutable = text(index.checked_sub(1)) == "mut";
    let before = |count: usize| text(index.checked_sub(count + usize::from(is_mutable)));
    let next = |from: usize, wanted: &[&str]| {
        (from..list.len())
            .find(|&at| wanted.contains(&text(Some(at)).as_str()))
            .unwrap_or(list.len())
    };
    let opens_closure = ["", "=", ",", ";", ":", "move", "async", "return"]
        .contains(&before(2).as_str())
        || before(2) == ">" && before(3) == "=";
    match before(1).as_str() {
        "let" if !["if", "while", "&"].contains(&before(2).as_str()) => {
            Some(next(index, &[";"])..list.len())
        }
        "let" | "for" => {
            let is_block = |token: &TokenTree| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
            let body = index + list[index..].iter().position(is_block)?;
            Some(body..body + 1)
        }
        "|" if opens_closure && next(index, &["|", ",", ":"]) == index + 1 => {
            Some(index..next(next(index, &["|"]), &[",", ";"]))
        }
        _ => None,
    }
}

/// Where the rules of a macro first name one of `variables` without having bound that name.
fn free_name(tokens: TokenStream, variables: &[String]) -> Option<Span> {
    let (list, mut bound) = (Vec::from_iter(tokens), Vec::<(String, Range<usize>)>::new());
    list.iter().enumerate().find_map(|(index, token)| {
        let is_free = |name: &String| {
            variables.contains(name)
                && !bound.iter().any(|(own, scope)| own == name && scope.contains(&index))
        };
        match token {
            TokenTree::Group(group) => free_name(
                group.stream(),
                &Vec::from_iter(variables.iter().filter(|name| is_free(name)).cloned()),
            ),
            TokenTree::Literal(literal) => {
                format_captures(literal).iter().any(is_free).then(|| literal.span())
            }
            TokenTree::Ident(word) if is_free(&unraw(word)) => {
                let (scope, before) = (scope_of(&list, index), list.get(index.wrapping_sub(1)));
                let is_used = scope.is_none()
                    && !is_punct(before, '$')
                    && !is_punct(before, '.')
                    && !is_punct(list.get(index + 1), ':');
                bound.extend(scope.map(|scope| (unraw(word), scope)));
                is_used.then(|| word.span())
            }
            _ => None,
        }
    })
}

/// Repeats imports around the code of a lifted item, so that it finds the same traits.
struct Importer<'i>(&'i [Vec<syn::ItemUse>]);

impl Importer<'_> {
    fn around(&self, code: impl ToTokens) -> Block {
        let allow = quote!(#[allow(warnings, clippy::all, clippy::pedantic)]);
        let nest = |inner, imports: &Vec<_>| quote!({ #(#allow #imports)* #inner });
        let nested = self.0.iter().rev().fold(code.into_token_stream(), nest);
        syn::parse_quote!(#nested)
    }
}

impl VisitMut for Importer<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        // The body keeps its own braces, whose edition says when the temporaries of its tail drop.
        block.stmts = self.around(quote!(#[allow(unused_braces)] #block)).stmts;
    }

    fn visit_expr_mut(&mut self, value: &mut syn::Expr) {
        if !matches!(value, syn::Expr::Lit(_)) {
            *value = marks::block(self.around(&value));
        }
    }

    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}

    fn visit_item_mod_mut(&mut self, _: &mut syn::ItemMod) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}

impl Hoister<'_> {
    fn refuse(&mut self, at: Span, message: &str) {
        self.refusal.get_or_insert_with(|| syn::Error::new(at, message));
    }

    fn is_cut(&self, block: TokenStream) -> bool {
        !self.in_closure && tokens_await(block, &self.hoisted.macros)
    }

    fn names_variable(&self, call: &syn::Macro) -> bool {
        // The input of `inventory::submit!` is a constant, whose field names may be spelled as variables.
        name_of(call).0 != "submit"
            && self.variables.iter().any(|name| mentions(call.tokens.clone(), name) > 0)
    }

    /// The macros of a block move to its top, where an earlier call must not find them.
    fn refuse_late_macros(&mut self, block: &Block) {
        for (index, stmt) in block.stmts.iter().enumerate() {
            let Some(name) = defined_macro(stmt) else { continue };
            let means_another = |earlier: &Stmt| match defined_macro(earlier) {
                Some(other) => other == name,
                None => self.identity.may_call(earlier.to_token_stream(), name),
            };
            if block.stmts[..index].iter().any(means_another) {
                self.refuse(name.span(), "#[explicit_fsm] moves this macro to the top of its block, where its name means another: rename it");
            }
        }
    }

    fn lift(&mut self, mut item: Item, block: &TokenStream) {
        let is_taken = |name: &&Ident| {
            mentions(self.function.clone(), &unraw(name)) > mentions(block.clone(), &unraw(name))
        };
        let names = declared_names(&item);
        if macro_calls(self.function.clone()) > macro_calls(block.clone()) {
            self.hoisted.lifted.extend(names.iter().cloned());
        }
        if let Some(name) = names.iter().find(is_taken) {
            self.refuse(name.span(), "#[explicit_fsm] moves this item to the top of the function, where its name means something else: rename it");
        }
        if let Item::Trait(lifted) = &item
            && !lifted.items.is_empty()
        {
            self.refuse(lifted.ident.span(), "#[explicit_fsm] would move this trait to the top of the function, where other code would find its methods: move it there or to a module");
        }
        let needs = |name: &Option<Ident>| {
            name.as_ref().is_none_or(|name| mentions(item.to_token_stream(), &unraw(name)) > 0)
        };
        let may_name_any = self.identity.has_unknown_macro(item.to_token_stream());
        if self.left_behind.iter().any(|name| may_name_any || needs(name)) {
            self.refuse(item.span(), "#[explicit_fsm] moves this item to the top of the function, away from a `use`, a constant, an alias or a macro that it may name: move those there too");
        }
        if !self.imports.is_empty() {
            Importer(&self.imports).visit_item_mut(&mut item);
        }
        self.hoisted.items.push(item);
    }

    fn define(&mut self, name: &Ident, rules: TokenStream) {
        if let Some(span) = free_name(rules.clone(), &self.variables) {
            self.refuse(span, "#[explicit_fsm] cannot see a variable that a macro's definition names: pass it to the macro as an argument");
        }
        self.identity.define(name, &rules);
        let awaits = tokens_await(rules, &self.hoisted.macros);
        self.hoisted.macros.insert(name.to_string(), awaits);
    }
}

impl VisitMut for Hoister<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        let declares = |stmt: &Stmt| {
            matches!(stmt, Stmt::Item(_))
                || matches!(stmt, Stmt::Macro(call) if declares_items(&call.mac))
        };
        let tokens = if block.stmts.iter().any(declares) {
            block.to_token_stream()
        } else {
            TokenStream::new()
        };
        // An `impl` counts even in a copy that never runs.
        let has_impl = block.stmts.iter().any(|stmt| matches!(stmt, Stmt::Item(Item::Impl(_))));
        let awaits = self.is_cut(tokens.clone())
            || has_impl && tokens_await(tokens.clone(), &self.hoisted.macros);
        let outermost = self.depth == 0;
        if outermost || awaits {
            self.refuse_late_macros(block);
        }
        let outer = (self.left_behind.len(), self.imports.len());
        let mut imports = Vec::new();
        for stmt in block.stmts.iter().filter(|_| !outermost) {
            if let Stmt::Item(item) = stmt {
                let stays = !awaits && !self.identity.is_registered(item);
                self.left_behind.extend(repeated(item, &self.identity).unwrap_or_else(
                    || match item {
                        Item::Trait(_) if stays => vec![None],
                        _ => declared_names(item).into_iter().filter(|_| stays).map(Some).collect(),
                    },
                ));
                if let Item::Use(import) = item {
                    imports.push(import.clone());
                }
            }
        }
        self.imports.extend((!imports.is_empty()).then_some(imports));
        self.depth += 1;
        let (first_item, mut before_last) = (self.hoisted.items.len(), 0);
        for mut stmt in std::mem::take(&mut block.stmts) {
            before_last = block.stmts.len();
            if let Stmt::Item(Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. })) = &stmt {
                self.define(name, mac.tokens.clone());
            }
            match stmt {
                Stmt::Macro(call) if outermost && declares_items(&call.mac) => {
                    if self.identity.is_redefined(&name_of(&call.mac).0) {
                        self.hoisted.items.push(in_constant(&call));
                    }
                    self.hoisted.items.push(Item::Macro(syn::ItemMacro {
                        attrs: call.attrs,
                        ident: None,
                        mac: call.mac,
                        semi_token: call.semi_token,
                    }));
                }
                Stmt::Item(item) if outermost => self.hoisted.items.push(item),
                Stmt::Item(item)
                    if self.identity.is_registered(&item)
                        || awaits && repeated(&item, &self.identity).is_none() =>
                {
                    self.lift(item, &tokens)
                }
                Stmt::Macro(call)
                    if self.identity.registers(&call.mac) && !self.names_variable(&call.mac) =>
                {
                    self.lift(in_constant(&call), &tokens);
                }
                _ => {
                    visit_mut::visit_stmt_mut(self, &mut stmt);
                    block.stmts.push(stmt);
                }
            }
        }
        // What stood before a last item must not become the tail.
        if block.stmts.len() == before_last
            && let Some(Stmt::Expr(_, None) | Stmt::Macro(syn::StmtMacro { semi_token: None, .. })) =
                block.stmts.last()
        {
            block.stmts.push(Stmt::Expr(
                syn::Expr::Verbatim(TokenStream::new()),
                Some(Default::default()),
            ));
        }
        let moved = &self.hoisted.items[first_item..];
        if let Some(bound) = &self.bound
            && let Some(check) =
                late_items::confirmation(moved, &block.stmts, &self.identity, bound)
            && (outermost || self.is_cut(block.to_token_stream()))
        {
            block.stmts.insert(0, check);
        }
        self.depth -= 1;
        self.left_behind.truncate(outer.0);
        self.imports.truncate(outer.1);
    }

    fn visit_expr_mut(&mut self, expr: &mut syn::Expr) {
        let outer = self.in_closure;
        self.in_closure |= matches!(expr, syn::Expr::Closure(_) | syn::Expr::Async(_));
        visit_mut::visit_expr_mut(self, expr);
        self.in_closure = outer;
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        visit_mut::visit_local_mut(self, local);
        each_ident(&mut local.pat, &mut |binding| self.variables.push(unraw(&binding.ident)));
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        if self.identity.registers_by_its_rules(call) {
            self.refuse(call.path.span(), "#[explicit_fsm] copies the body, so the linker would get what this macro declares more than once: move the call to a function of its own");
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
