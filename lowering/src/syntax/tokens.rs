//! Searches in raw tokens, where no syntax visitor looks.

use proc_macro2::{Span, TokenStream, TokenTree};
use std::collections::HashSet;

/// Calls `visit` on each list of sibling tokens, at every depth.
pub fn each_list(tokens: TokenStream, visit: &mut impl FnMut(&[TokenTree])) {
    let list: Vec<TokenTree> = tokens.into_iter().collect();
    visit(&list);
    for token in list {
        if let TokenTree::Group(group) = token {
            each_list(group.stream(), visit);
        }
    }
}

/// Each place where a macro may run: a call, with its name if that is a single word, or an attribute.
pub fn macro_uses(tokens: TokenStream) -> Vec<Option<proc_macro2::Ident>> {
    let mut uses = Vec::new();
    each_list(tokens, &mut |list| {
        let list = flattened(list.iter().cloned());
        for (at, token) in list.iter().enumerate() {
            let before = |steps: usize| list.get(at.checked_sub(steps)?);
            match (before(2), token) {
                (Some(TokenTree::Ident(name)), TokenTree::Group(_))
                    if is_punct(before(1), '!') && name != "if" && name != "while" =>
                {
                    uses.push((!is_punct(before(3), ':')).then(|| name.clone()))
                }
                (_, TokenTree::Group(_)) if is_punct(before(1), '#') => uses.push(None),
                _ => {}
            }
        }
    });
    uses
}

/// Calls `visit` on each word, and on each name in a format string.
pub fn each_name(tokens: TokenStream, visit: &mut impl FnMut(String, Span)) {
    each_list(tokens, &mut |list| {
        for token in list {
            match token {
                TokenTree::Ident(word) => visit(unraw(word), word.span()),
                TokenTree::Literal(literal) => {
                    for name in format_captures(literal) {
                        visit(name, literal.span());
                    }
                }
                _ => {}
            }
        }
    });
}

/// How often a word or a format string names `name`.
pub fn mentions(tokens: TokenStream, name: &str) -> usize {
    let mut count = 0;
    each_name(tokens, &mut |word, _| count += usize::from(word == name));
    count
}

pub fn unraw(ident: &syn::Ident) -> String {
    let name = ident.to_string();
    name.strip_prefix("r#").map(str::to_owned).unwrap_or(name)
}

pub fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
}

/// The names that a literal would capture as a format string.
pub fn format_captures(literal: &proc_macro2::Literal) -> Vec<String> {
    let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) else { return Vec::new() };
    let is_part = |c: char| c == '_' || c.is_alphanumeric() || !(c.is_ascii() || c.is_whitespace());
    let (mut found, text) = (Vec::new(), text.value());
    let mut rest = text.as_str();
    while let Some((_, placeholder)) = rest.split_once('{') {
        rest = placeholder.strip_prefix('{').unwrap_or(placeholder);
        let Some(end) = placeholder.find([':', '}', '{']).filter(|_| rest == placeholder) else {
            continue;
        };
        let (name, mut format) = placeholder.split_at(end);
        // Any character may fill, a brace too.
        let mut filled = format.strip_prefix(':').unwrap_or_default().chars();
        if filled.nth(1).is_some_and(|align| "<^>".contains(align)) {
            format = filled.as_str();
        }
        let Some(end) = format.find(['{', '}']).filter(|&end| format[end..].starts_with('}'))
        else {
            continue;
        };
        (format, rest) = format.split_at(end);
        found.push(name.trim().to_owned());
        for before in format.split_inclusive('$').filter_map(|part| part.strip_suffix('$')) {
            let name = before.rsplit(|c| !is_part(c)).next().unwrap_or_default();
            found.push(name.trim_start_matches('0').to_owned());
        }
    }
    found.retain(|name| name.starts_with(|c: char| !c.is_numeric()) && name.chars().all(is_part));
    found
}

/// The words and the strings of some tokens.
#[derive(Default)]
pub struct Words {
    words: HashSet<String>,
    has_other_letters: bool,
}

impl Words {
    pub fn add(&mut self, tokens: TokenStream) {
        each_list(tokens, &mut |list| {
            for token in list {
                let text = match token {
                    TokenTree::Ident(word) => unraw(word),
                    TokenTree::Literal(literal) => match syn::Lit::new(literal.clone()) {
                        syn::Lit::Str(text) if text.value().contains('{') => text.value(),
                        _ => continue,
                    },
                    _ => continue,
                };
                self.has_other_letters |= !text.is_ascii();
                let words = text.split(|c: char| c != '_' && !c.is_ascii_alphanumeric());
                self.words
                    .extend(words.map(|word| word.trim_start_matches(char::is_numeric).to_owned()));
            }
        });
    }

    /// Whether they may name a variable, by any grammar. rustc has several spellings for some letters.
    pub fn may_name(&self, variable: &syn::Ident) -> bool {
        let name = unraw(variable);
        self.words.contains(&name) || self.has_other_letters && !name.is_ascii()
    }
}

/// The macro expansion that a token comes from, which tells apart two variables of one spelling.
/// Stable Rust shows it only in the `Debug` form of a span, `#7 bytes(1..4)`.
pub fn hygiene(span: Span) -> u32 {
    let shown = format!("{span:?}");
    shown.strip_prefix('#').and_then(|rest| rest.split(' ').next()?.parse().ok()).unwrap_or(0)
}

/// The same brackets around other tokens.
pub fn with_stream(group: &proc_macro2::Group, stream: TokenStream) -> proc_macro2::Group {
    let mut changed = proc_macro2::Group::new(group.delimiter(), stream);
    changed.set_span(group.span());
    changed
}

/// Tokens in which `replacement`, given a word and the next token, may put others for the word.
pub fn replaced(
    tokens: TokenStream,
    replacement: &mut impl FnMut(&proc_macro2::Ident, Option<&TokenTree>) -> Option<TokenStream>,
) -> TokenStream {
    let (mut tokens, mut written) = (tokens.into_iter().peekable(), TokenStream::new());
    while let Some(token) = tokens.next() {
        let others = match &token {
            TokenTree::Group(group) => Some(
                TokenTree::from(with_stream(group, replaced(group.stream(), replacement))).into(),
            ),
            TokenTree::Ident(word) => replacement(word, tokens.peek()),
            _ => None,
        };
        written.extend(others.unwrap_or_else(|| token.into()));
    }
    written
}

/// The tokens of a list, with those of each macro fragment in place of the fragment.
pub fn flattened(tokens: impl IntoIterator<Item = TokenTree>) -> Vec<TokenTree> {
    let flatten = |token| match token {
        TokenTree::Group(group) if group.delimiter() == proc_macro2::Delimiter::None => {
            flattened(group.stream())
        }
        other => vec![other],
    };
    tokens.into_iter().flat_map(flatten).collect()
}

/// The same name, for which errors point at the user's token.
pub fn located(name: &proc_macro2::Ident, token: proc_macro2::Span) -> proc_macro2::Ident {
    let mut name = name.clone();
    name.set_span(name.span().located_at(token));
    name
}
