//! Takes items out of the body, which appears twice in the expansion and in several arms.
//!
//! ```text
//! { a(); static N: u8 = 0; b().await }   =>   static N: u8 = 0;  and  { a(); b().await }
//! ```

use crate::patterns::each_ident;
use crate::resolve::macros::{name_of, tokens_await};
use crate::signature::Parameter;
use crate::tokens::{each_list, each_name, is_punct, unraw};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashMap;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Ident, Item, Stmt};

/// Macros that are called as statements and declare only items.
const DECLARING: [&str; 4] = ["thread_local", "task_local", "lazy_static", "bitflags"];

#[derive(Default)]
pub struct Hoisted {
    pub items: Vec<Item>,
    /// The macros that the body defines, and whether each awaits.
    pub macros: HashMap<String, bool>,
}

struct Hoister {
    hoisted: Hoisted,
    function: TokenStream,
    depth: usize,
    /// The names of the variables so far.
    variables: Vec<String>,
    refusal: Option<syn::Error>,
}

pub fn hoist(block: &mut Block, parameters: &[Parameter]) -> syn::Result<Hoisted> {
    let variables = parameters.iter().map(|parameter| unraw(&parameter.name)).collect();
    let mut hoister = Hoister {
        hoisted: Hoisted::default(),
        function: block.to_token_stream(),
        depth: 0,
        variables,
        refusal: None,
    };
    hoister.visit_block_mut(block);
    hoister.refusal.map_or(Ok(hoister.hoisted), Err)
}

fn mentions(tokens: TokenStream, name: &Ident) -> usize {
    let (name, mut count) = (unraw(name), 0);
    each_name(tokens, &mut |word, _| count += usize::from(word == name));
    count
}

fn item_name(item: &Item) -> Option<&Ident> {
    match item {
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

impl Hoister {
    fn refuse(&mut self, at: &Ident, message: &str) {
        self.refusal.get_or_insert_with(|| syn::Error::new(at.span(), message));
    }

    fn define(&mut self, name: &Ident, rules: TokenStream) {
        let (mut used, mut bound) = (Vec::new(), Vec::new());
        each_list(rules.clone(), &mut |list| {
            for (index, token) in list.iter().enumerate() {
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
                    bound.push(word.clone());
                } else if !is_punct(before, '$')
                    && !is_punct(before, '.')
                    && !is_punct(list.get(index + 1), ':')
                    && self.variables.contains(&unraw(word))
                {
                    used.push(word.clone());
                }
            }
        });
        if let Some(variable) = used.iter().find(|word| !bound.contains(word)) {
            self.refuse(variable, "#[explicit_fsm] cannot see a variable that a macro's definition names: pass it to the macro as an argument");
        }
        let awaits = tokens_await(rules, &self.hoisted.macros);
        self.hoisted.macros.insert(name.to_string(), awaits);
    }
}

impl VisitMut for Hoister {
    fn visit_block_mut(&mut self, block: &mut Block) {
        let declares = |stmt: &Stmt| {
            matches!(stmt, Stmt::Item(_))
                || matches!(stmt, Stmt::Macro(call) if DECLARING.contains(&name_of(&call.mac).0.as_str()))
        };
        let tokens = if block.stmts.iter().any(declares) {
            block.to_token_stream()
        } else {
            TokenStream::new()
        };
        let (outermost, awaits) =
            (self.depth == 0, tokens_await(tokens.clone(), &self.hoisted.macros));
        self.depth += 1;
        for mut stmt in std::mem::take(&mut block.stmts) {
            if let Stmt::Item(Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. })) = &stmt {
                self.define(name, mac.tokens.clone());
            }
            match stmt {
                Stmt::Macro(call)
                    if outermost && DECLARING.contains(&name_of(&call.mac).0.as_str()) =>
                {
                    self.hoisted.items.push(Item::Macro(syn::ItemMacro {
                        attrs: call.attrs,
                        ident: None,
                        mac: call.mac,
                        semi_token: call.semi_token,
                    }));
                }
                Stmt::Item(item) if outermost => self.hoisted.items.push(item),
                // The other kinds have no identity, and are repeated in each arm.
                Stmt::Item(item)
                    if awaits
                        && !matches!(
                            item,
                            Item::Use(_) | Item::Const(_) | Item::Type(_) | Item::Macro(_)
                        ) =>
                {
                    if let Some(name) = item_name(&item).filter(|name| {
                        mentions(self.function.clone(), name) > mentions(tokens.clone(), name)
                    }) {
                        self.refuse(name, "#[explicit_fsm] moves this item to the top of the function, where its name means something else: rename it");
                    }
                    self.hoisted.items.push(item);
                }
                _ => {
                    visit_mut::visit_stmt_mut(self, &mut stmt);
                    block.stmts.push(stmt);
                }
            }
        }
        self.depth -= 1;
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        visit_mut::visit_local_mut(self, local);
        each_ident(&mut local.pat, &mut |binding| self.variables.push(unraw(&binding.ident)));
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
