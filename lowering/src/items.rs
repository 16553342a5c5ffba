//! Takes items out of the body, which the expansion has several copies of, each cut into arms.
//!
//! ```text
//! { a(); static N: u8 = 0; b().await }   =>   static N: u8 = 0;  and  { a(); b().await }
//! ```

use crate::identity::Identity;
use crate::options::Options;
use crate::patterns::each_ident;
use crate::resolve::macros::{name_of, tokens_await};
use crate::signature::Parameter;
use crate::tokens::{each_list, format_captures, is_punct, mentions, unraw};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashMap;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Ident, Item, Stmt, UseTree};

/// Macros that are called as statements and declare only items.
const DECLARING: [&str; 4] = ["thread_local", "task_local", "lazy_static", "bitflags"];

#[derive(Default)]
pub struct Hoisted {
    pub items: Vec<Item>,
    /// The macros that the body defines, and whether each awaits.
    pub macros: HashMap<String, bool>,
}

struct Hoister<'o> {
    identity: Identity<'o>,
    hoisted: Hoisted,
    function: TokenStream,
    depth: usize,
    /// The names of the variables so far.
    variables: Vec<String>,
    /// The names that the enclosing inner blocks declare and keep.
    left_behind: Vec<Option<Ident>>,
    refusal: Option<syn::Error>,
}

pub fn hoist(
    block: &mut Block,
    parameters: &[Parameter],
    options: &Options,
) -> syn::Result<Hoisted> {
    let variables = parameters.iter().map(|parameter| unraw(&parameter.name)).collect();
    let mut hoister = Hoister {
        identity: Identity::new(&options.redefined),
        hoisted: Hoisted::default(),
        function: block.to_token_stream(),
        depth: 0,
        variables,
        left_behind: Vec::new(),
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

fn defined_macro(stmt: &Stmt) -> Option<&Ident> {
    if let Stmt::Item(Item::Macro(item)) = stmt { item.ident.as_ref() } else { None }
}

fn calls(tokens: TokenStream, name: &Ident) -> bool {
    let mut found = false;
    each_list(tokens, &mut |list| {
        found |= list.windows(2).any(|pair| {
            matches!(&pair[0], TokenTree::Ident(word) if word == name) && is_punct(pair.last(), '!')
        });
    });
    found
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

/// What an item declares, if it has no identity and so is repeated in each arm. `None` is a glob.
fn repeated(item: &Item, identity: &Identity) -> Option<Vec<Option<Ident>>> {
    match item {
        Item::Use(item) => Some(imported(&item.tree)),
        Item::Const(item) if !identity.may_declare_static(item.expr.to_token_stream()) => {
            Some(vec![Some(item.ident.clone())])
        }
        Item::Type(item) => Some(vec![Some(item.ident.clone())]),
        Item::Macro(item) => Some(item.ident.iter().cloned().map(Some).collect()),
        _ => None,
    }
}

impl Hoister<'_> {
    fn refuse(&mut self, at: Span, message: &str) {
        self.refusal.get_or_insert_with(|| syn::Error::new(at, message));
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
                None => calls(earlier.to_token_stream(), name),
            };
            if block.stmts[..index].iter().any(means_another) {
                self.refuse(name.span(), "#[explicit_fsm] moves this macro to the top of its block, where its name means another: rename it");
            }
        }
    }

    fn lift(&mut self, item: Item, block: &TokenStream) {
        let is_taken = |name: &&Ident| {
            mentions(self.function.clone(), &unraw(name)) > mentions(block.clone(), &unraw(name))
        };
        if let Some(name) = item_name(&item).filter(|name| *name != "_").filter(is_taken) {
            self.refuse(name.span(), "#[explicit_fsm] moves this item to the top of the function, where its name means something else: rename it");
        }
        let needs = |name: &Option<Ident>| {
            name.as_ref().is_none_or(|name| mentions(item.to_token_stream(), &unraw(name)) > 0)
        };
        if self.left_behind.iter().any(needs) {
            self.refuse(item.span(), "#[explicit_fsm] moves this item to the top of the function, away from a `use`, a constant, an alias or a macro that it may name: move those there too");
        }
        self.hoisted.items.push(item);
    }

    fn define(&mut self, name: &Ident, rules: TokenStream) {
        let (mut used, mut bound) = (Vec::new(), Vec::new());
        each_list(rules.clone(), &mut |list| {
            for (index, token) in list.iter().enumerate() {
                if let TokenTree::Literal(literal) = token {
                    let names = format_captures(literal).into_iter();
                    let names = names.filter(|name| self.variables.contains(name));
                    used.extend(names.map(|name| (name, literal.span())));
                }
                let (TokenTree::Ident(word), before) =
                    (token, index.checked_sub(1).map(|index| &list[index]))
                else {
                    continue;
                };
                if before.is_some_and(|before| {
                    ["let", "mut", "for", "|"].contains(&before.to_string().as_str())
                }) && index > 0
                    && !is_punct(list.get(index.wrapping_sub(2)), '&')
                {
                    bound.push(unraw(word));
                } else if !is_punct(before, '$')
                    && !is_punct(before, '.')
                    && !is_punct(list.get(index + 1), ':')
                    && self.variables.contains(&unraw(word))
                {
                    used.push((unraw(word), word.span()));
                }
            }
        });
        if let Some((_, span)) = used.into_iter().find(|(word, _)| !bound.contains(word)) {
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
        let (outermost, awaits) =
            (self.depth == 0, tokens_await(tokens.clone(), &self.hoisted.macros));
        if outermost || awaits {
            self.refuse_late_macros(block);
        }
        let outer = self.left_behind.len();
        for stmt in block.stmts.iter().filter(|_| !outermost) {
            if let Stmt::Item(item) = stmt {
                self.left_behind.extend(repeated(item, &self.identity).unwrap_or_default());
            }
        }
        self.depth += 1;
        for mut stmt in std::mem::take(&mut block.stmts) {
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
        self.depth -= 1;
        self.left_behind.truncate(outer);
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
