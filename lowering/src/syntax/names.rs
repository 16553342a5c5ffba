//! Names for what the expansion adds, chosen so that none hides a name of the user's.

use crate::syntax::tokens::each_name;
use proc_macro2::{Ident, Span, TokenStream};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Default)]
pub struct Names {
    taken: HashSet<String>,
    last_number: HashMap<String, usize>,
}

impl Names {
    /// Starts with every name in `tokens` taken.
    pub fn avoiding(tokens: TokenStream) -> Self {
        let mut names = Self::default();
        each_name(tokens, &mut |name, _| _ = names.taken.insert(name));
        names
    }

    pub fn has(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    /// Takes `name`, and says whether it was free.
    pub fn take(&mut self, name: &str) -> bool {
        self.taken.insert(name.to_owned())
    }

    /// `base`, or else the first free one of `base2`, `base3` and so on.
    pub fn numbered(&mut self, base: &str) -> String {
        let mut name = base.to_owned();
        while !self.take(&name) {
            let number = self.last_number.entry(base.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{base}{number}");
        }
        name
    }

    /// A name that the user's code cannot see.
    pub fn fresh(&mut self, base: &str) -> Ident {
        hidden(&self.numbered(base))
    }
}

pub fn hidden(name: &str) -> Ident {
    spelled(name, Span::mixed_site())
}

/// An identifier, raw if `name` is a keyword.
pub fn spelled(name: &str, span: Span) -> Ident {
    #[rustfmt::skip]
    let is_keyword = matches!(name,
        "abstract" | "as" | "async" | "await" | "become" | "box" | "break" | "const" | "continue"
        | "do" | "dyn" | "else" | "enum" | "extern" | "false" | "final" | "fn" | "for"
        | "gen" | "if" | "impl" | "in" | "let" | "loop" | "macro" | "match" | "mod"
        | "move" | "mut" | "override" | "priv" | "pub" | "ref" | "return" | "static" | "struct"
        | "trait" | "true" | "try" | "type" | "typeof" | "unsafe" | "unsized" | "use" | "virtual"
        | "where" | "while" | "yield"
    );
    if is_keyword { Ident::new_raw(name, span) } else { Ident::new(name, span) }
}

/// `read_to_end` as `ReadToEnd`.
pub fn camel_case(name: &str) -> String {
    let shouting = !name.contains(char::is_lowercase);
    let mut camel = String::new();
    for word in name.split('_') {
        let mut letters = word.chars();
        camel.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        camel += &if shouting { letters.as_str().to_lowercase() } else { letters.collect() };
    }
    match camel.as_str() {
        "Self" => "This".to_owned(),
        _ if camel.starts_with(char::is_alphabetic) => camel,
        _ => format!("Await{camel}"),
    }
}
