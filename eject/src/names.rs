//! Names the enum of a function.

use crate::find::Site;
use crate::tokens::leaves;
use proc_macro2::{Ident, Span};
use std::collections::HashSet;
use syn::ext::IdentExt;

/// What the prelude has, and what the printed code names.
const RESERVED: &str = "AsMut AsRef Box Clone Context Copy Default Drop Eq Err Extend Fn FnMut \
    FnOnce From FromIterator Future InPlace Into IntoFuture IntoIterator Iterator MaybeUninit None Ok \
    Option Ord Pin Poll Result Self Send Sized Some String Sync ToOwned ToString TryFrom TryInto \
    Unpin Vec";

/// The printer makes further names by adding these.
const SUFFIXES: [&str; 7] = ["", "Of", "Ref", "Owned", "State", "StateRef", "StateOwned"];

/// The words that a new type must not hide.
pub struct Taken(HashSet<String>);

impl Taken {
    pub fn new(text: &str) -> Self {
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        Self(words.chain(RESERVED.split(' ')).map(str::to_owned).collect())
    }

    pub fn add(&mut self, ty: &syn::Type) {
        self.0.extend(leaves(ty).into_iter().map(|leaf| leaf.text));
    }

    /// `TwoRolls` for `two_rolls`, and `SocketRead` for `Socket::read`. If that is taken it ends in
    /// `Future`, and then in a number.
    pub fn name_for(&mut self, site: &Site) -> Ident {
        let owner = site.owner.as_ref().and_then(|owner| match &owner.ty {
            Some(syn::Type::Path(ty)) => ty.path.segments.last(),
            _ => owner.of_trait.as_ref()?.segments.last(),
        });
        let words = owner.map(|it| &it.ident).into_iter().chain([site.name()]);
        let words: Vec<_> = words.map(|word| word.unraw().to_string()).collect();
        let mut stem: String = words.iter().flat_map(|it| it.split('_')).map(capitalised).collect();
        if !stem.starts_with(char::is_alphabetic) {
            stem.insert_str(0, "Machine");
        }
        let numbered = (2..).map(|number| format!("Future{number}"));
        // One letter would read as a type parameter.
        let bare = (stem.chars().count() > 1).then(String::new);
        let ends = bare.into_iter().chain(["Future".to_owned()]).chain(numbered);
        let is_free =
            |name: &String| SUFFIXES.iter().all(|it| !self.0.contains(&format!("{name}{it}")));
        let name = ends.map(|end| format!("{stem}{end}")).find(is_free).expect("no end of numbers");
        self.0.extend(SUFFIXES.map(|suffix| format!("{name}{suffix}")));
        Ident::new(&name, Span::call_site())
    }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
