//! Defines the local macros that stand for expressions in the input of a macro.

use super::exposed::Probes;
use crate::ir::body::Body;
use crate::print::alike::{at, refusal};
use crate::syntax::options::{Edition, Options};
use crate::syntax::tokens::{flattened, hygiene, is_punct, replaced};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::Expr;

/// An expression in the input of a macro, and the local macro that stands for it.
#[derive(Clone)]
pub struct Hidden {
    pub(super) name: Ident,
    /// If it is one rule of that macro, the word that picks it.
    pub(super) key: Option<Ident>,
    /// The names in it that the macro may have bound, and which are therefore passed in.
    pub(super) parameters: Vec<Ident>,
    pub marked: Expr,
    pub claim: Claim,
    pub is_block: bool,
    /// A token with its edition, if that is not the expansion's.
    pub(super) edition: Option<Span>,
    pub(super) written: TokenStream,
    /// The outer half of the check that no item hides a name in it.
    pub(super) probes: TokenStream,
    /// All of that check, if the expression has no room for it.
    pub unchecked: Probes,
}

/// What the checked copy has rustc confirm of a hidden expression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    None,
    /// The macro moves the value.
    Moved,
    /// The place has a value wherever the macro uses it. Assigning to it drops one.
    Full,
    /// The macro only reads the place, which it may have emptied by another argument.
    Read,
}

/// A statement could keep a local macro for later by importing it. rustc refuses to import one that has the
/// name of a built-in attribute, so a statement's hidden expressions are rules of such a macro: one for each edition.
pub(super) fn unimportable(edition: Option<Span>, options: &Options) -> Ident {
    match edition.map(|token| options.edition_at(token)) {
        None => format_ident!("no_link"),
        Some(Edition::E2018) => format_ident!("no_std"),
        Some(_) => format_ident!("no_main"),
    }
}

/// The definitions of the local macros, with what each hidden expression stands for.
pub fn define<'h>(
    all: impl Iterator<Item = (&'h Hidden, TokenStream)>,
    body: &Body,
) -> TokenStream {
    let rules =
        all.map(|(hidden, expression)| (hidden, hidden.rule(&hidden.expansion(expression, body))));
    definitions(rules).into_iter().collect()
}

fn definitions<'h>(rules: impl Iterator<Item = (&'h Hidden, TokenStream)>) -> Vec<TokenStream> {
    let mut macros: Vec<(&Hidden, TokenStream)> = Vec::new();
    for (hidden, rule) in rules {
        match macros.iter_mut().find(|(first, _)| first.name == hidden.name) {
            Some((_, rules)) => rules.extend(rule),
            None => macros.push((hidden, rule)),
        }
    }
    let written = |(first, rules): &(&Hidden, TokenStream)| {
        let name = &first.name;
        quote_spanned!(first.span()=> macro_rules! #name { #rules })
    };
    macros.iter().map(written).collect()
}

/// Definitions that make each call of these local macros an error.
pub fn forbid<'h>(all: impl Iterator<Item = &'h Hidden>, message: &str, span: Span) -> TokenStream {
    let refusal = refusal(span, message);
    let macros = definitions(all.map(|hidden| (hidden, hidden.rule(&refusal))));
    quote!(#(#[allow(unused_macros)] #macros)*)
}

impl Hidden {
    /// What a macro expands to has the edition of its definition.
    fn span(&self) -> Span {
        self.edition.unwrap_or_else(Span::call_site)
    }

    /// It may stand in the rule of another, so it has no repetition, and parameters with names of their own.
    fn rule(&self, expansion: &TokenStream) -> TokenStream {
        let (key, parameters) =
            (&self.key, (0..self.parameters.len()).map(|at| self.parameter(at)));
        quote_spanned!(self.span()=> (#key #($#parameters:ident),*) => { #expansion };)
    }

    fn parameter(&self, index: usize) -> Ident {
        let owner = self.key.as_ref().unwrap_or(&self.name);
        format_ident!("{owner}_{index}")
    }

    fn expansion(&self, expression: TokenStream, body: &Body) -> TokenStream {
        let mut expression = self.with_parameters(expression);
        // The macro may declare a module of any name.
        if !body.options.origins {
            expression = replaced(expression, &mut |word, next| {
                let is_path = *word == body.fsm && is_punct(next, ':');
                is_path.then(|| quote_spanned!(at(word.span())=> ::explicit_fsm::expansion))
            });
        }
        let (written, given) =
            (&self.parameters, (0..self.parameters.len()).map(|at| self.parameter(at)));
        if !written.is_empty() && !body.options.origins {
            expression = quote_spanned! {self.span()=>
                ::explicit_fsm::expansion::same_names!([#(#written $#given)*] #expression)
            };
        }
        expression
    }

    fn with_parameters(&self, tokens: TokenStream) -> TokenStream {
        if self.parameters.is_empty() {
            return tokens;
        }
        replaced(tokens, &mut |word, _| {
            let parameter =
                self.parameter(self.parameters.iter().position(|name| is_same(name, word))?);
            Some(quote!($#parameter))
        })
    }
}

/// Expands `[written given ..] expression` to the expression, if each pair is spelled alike. A parameter
/// also stands for a method or field of its name that the expansion writes, so a macro may change only its hygiene.
pub fn same_names(input: TokenStream) -> TokenStream {
    let mut tokens = input.into_iter();
    let Some(TokenTree::Group(pairs)) = tokens.next() else { return TokenStream::new() };
    let names = flattened(pairs.stream());
    match names
        .as_chunks()
        .0
        .iter()
        .find(|[written, given]| written.to_string() != given.to_string())
    {
        Some([written, _]) => refusal(
            written.span(),
            "#[explicit_fsm] cannot let a macro replace this name beside a held value: bind the expression with `let` first",
        ),
        None => tokens.collect(),
    }
}

pub(super) fn is_same(a: &Ident, b: &Ident) -> bool {
    a == b && hygiene(a.span()) == hygiene(b.span())
}
