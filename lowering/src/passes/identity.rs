//! Tells which items and macro calls must exist only once, however many copies the body has.
//!
//! A static has an address and a type an id, so the arms of a machine must share it. What is registered with the linker
//! takes effect even in a copy that never runs.

use crate::passes::resolve::macros::{is_standard, name_of};
use crate::syntax::redefined::{Definitions, lex};
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use std::collections::HashSet;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Item};

/// The standard macros that a constant can call. None declares a static.
const PLAIN_MACROS: &str = "assert cfg column concat env file include_bytes include_str line matches module_path offset_of option_env panic stringify unreachable";

/// Attributes that hand an item to the linker: the language's, and those of `ctor` and `linkme`.
const REGISTERING: &str = "ctor distributed_slice dtor export_name link_section no_mangle used";

/// The other attributes of the language that an item in a body may have.
const PLAIN_ATTRIBUTES: &str = "allow cfg cfg_attr clippy cold deny deprecated derive doc expect forbid inline must_use non_exhaustive repr rustfmt track_caller warn";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The names of the macros that `text` calls.
fn called(text: &str) -> Vec<&str> {
    let tokens = Vec::from_iter(lex(text));
    let is_name = |word: &str| word.starts_with(char::is_alphanumeric) || word.starts_with('_');
    let calls = tokens.windows(3).filter(|call| call[1] == "!" && "([{".contains(call[2]));
    calls
        .map(|call| call[0])
        .filter(|word| is_name(word) && !is_in("if in match return while", word))
        .collect()
}

/// The words of each attribute in `text`.
fn attributes(text: &str) -> Vec<Vec<&str>> {
    let tokens = Vec::from_iter(lex(text));
    let starts = (2..tokens.len()).filter(|&at| tokens[at - 2..at] == ["#", "["]);
    starts
        .map(|at| tokens[at..].iter().copied().take_while(|token| *token != "]").collect())
        .collect()
}

pub struct Identity<'o> {
    of_crate: &'o Definitions,
    of_body: Definitions,
}

impl<'o> Identity<'o> {
    pub fn new(of_crate: &'o Definitions) -> Self {
        Self { of_crate, of_body: Definitions::new() }
    }

    pub fn define(&mut self, name: &Ident, rules: &TokenStream) {
        self.of_body.entry(name.to_string()).or_default().push(rules.to_string());
    }

    pub fn is_redefined(&self, name: &str) -> bool {
        self.of_crate.contains_key(name) || self.of_body.contains_key(name)
    }

    /// Whether the value of a constant declares a static or a type, or has a macro that may.
    pub fn may_declare(&self, value: TokenStream) -> bool {
        let text = format!("({value})");
        let is_plain = |name: &str| is_in(PLAIN_MACROS, name) && !self.is_redefined(name);
        let declares = |(before, word)| is_in("static struct enum union", word) && before != "'";
        lex(&text).zip(lex(&text).skip(1)).any(declares) || !called(&text).into_iter().all(is_plain)
    }

    /// Whether an item may reach the linker. Any attribute macro may see to that.
    pub fn is_registered(&self, item: &Item) -> bool {
        let tokens = item.to_token_stream();
        let own = |input: ParseStream| {
            (input.call(Attribute::parse_outer), input.parse::<TokenStream>()).0
        };
        let is_plain = |attr: &Attribute| {
            attr.path()
                .segments
                .first()
                .is_some_and(|first| is_in(PLAIN_ATTRIBUTES, &first.ident.to_string()))
        };
        !matches!(item, Item::Macro(item) if item.ident.is_some())
            && (self.reached(&tokens.to_string()).into_iter().any(registers)
                || own.parse2(tokens).is_ok_and(|attrs| !attrs.iter().all(is_plain)))
    }

    /// Whether a macro call may: it is `inventory::submit!`, or rules that are known say so.
    pub fn registers(&self, call: &syn::Macro) -> bool {
        self.registers_by_its_rules(call)
            || name_of(call).0 == "submit" && !self.is_redefined("submit")
    }

    pub fn registers_by_its_rules(&self, call: &syn::Macro) -> bool {
        self.reached(&call.to_token_stream().to_string()).into_iter().any(registers)
    }

    /// Whether tokens call a macro, or one whose known rules lead to it.
    pub fn may_call(&self, tokens: TokenStream, name: &Ident) -> bool {
        self.reached(&tokens.to_string()).into_iter().flat_map(called).any(|called| name == called)
    }

    /// Whether tokens call a macro that may name what they do not spell.
    pub fn has_unknown_macro(&self, tokens: TokenStream) -> bool {
        let is_unknown = |name: &str| !is_standard(name) || self.is_redefined(name);
        called(&tokens.to_string()).into_iter().any(is_unknown)
    }

    /// A text, and the rules of the macros that it leads to.
    pub fn reached<'t>(&'t self, text: &'t str) -> Vec<&'t str> {
        let (mut texts, mut seen, mut next) = (vec![text], HashSet::new(), 0);
        while let Some(&text) = texts.get(next) {
            for name in called(text).into_iter().filter(|&name| seen.insert(name)) {
                let rules =
                    [self.of_crate, &self.of_body].into_iter().filter_map(|all| all.get(name));
                texts.extend(rules.flatten().map(String::as_str));
            }
            next += 1;
        }
        texts
    }
}

fn registers(text: &str) -> bool {
    let is_registering = |words: &Vec<&str>| words.iter().any(|word| is_in(REGISTERING, word));
    attributes(text).iter().any(is_registering)
        || Vec::from_iter(lex(text))
            .windows(5)
            .any(|call| call == ["inventory", ":", ":", "submit", "!"])
}
