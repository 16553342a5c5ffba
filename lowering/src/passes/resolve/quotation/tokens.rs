//! Prints what needs no syntax tree: paths, types, patterns and the input of macros.

use super::Printer;
use super::lines::INDENT;
use crate::syntax::tokens::is_punct;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::MacroDelimiter;

fn ends(delimiter: Delimiter) -> [&'static str; 2] {
    match delimiter {
        Delimiter::Parenthesis => ["(", ")"],
        Delimiter::Bracket => ["[", "]"],
        Delimiter::Brace => ["{", "}"],
        Delimiter::None => ["", ""],
    }
}

impl Printer {
    /// An operator, a literal or the like.
    pub fn text(&mut self, tokens: &impl ToTokens) -> &mut Self {
        self.each(tokens.to_token_stream(), Self::word)
    }

    /// A path, a type or a pattern, spaced as is usual.
    pub fn tidy(&mut self, tokens: &impl ToTokens) -> &mut Self {
        let list: Vec<TokenTree> = tokens.to_token_stream().into_iter().collect();
        let mut symbol = String::new();
        for (index, token) in list.iter().enumerate() {
            let (before, next) = (list[..index].last(), list.get(index + 1));
            match token {
                TokenTree::Punct(punct) => {
                    symbol.push(punct.as_char());
                    match symbol.as_str() {
                        _ if punct.spacing() == Spacing::Joint => continue,
                        "," if next.is_none() || is_punct(next, '>') => &mut *self,
                        "|" if before.is_none() => &mut *self,
                        "," | ";" | ":" => self.word(&symbol).gap(),
                        "|" | "=" | "->" | "@" => self.gap().word(&symbol).gap(),
                        "+" => self.word(" +").gap(),
                        "<" => self.word("<").open(0),
                        ">" => self.close().word(">"),
                        _ => self.word(&symbol),
                    };
                }
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                    match before {
                        Some(TokenTree::Ident(_)) => self.field_patterns(group.stream()),
                        _ => self.as_written(group),
                    };
                }
                TokenTree::Group(group) => {
                    let [start, end] = ends(group.delimiter());
                    let inner: Vec<TokenTree> = group.stream().into_iter().collect();
                    let single = start == "("
                        && !matches!(before, Some(TokenTree::Ident(name)) if name != "mut")
                        && inner.iter().position(|token| is_punct(Some(token), ','))
                            == Some(inner.len().wrapping_sub(1));
                    self.word(start).open(0).tidy(&group.stream()).close();
                    self.word_if(single, ",").word(end);
                }
                TokenTree::Ident(word) if word == "as" => _ = self.gap().word("as").gap(),
                word => {
                    let spaced = ["const", "dyn", "impl", "mut", "ref"]
                        .contains(&&*word.to_string())
                        || symbol.ends_with('\'') && !is_punct(next, ',') && !is_punct(next, '>');
                    self.word(&symbol).word(word).word_if(spaced && next.is_some(), " ");
                }
            }
            symbol.clear();
        }
        self
    }

    fn field_patterns(&mut self, tokens: TokenStream) -> &mut Self {
        let list: Vec<TokenTree> = tokens.into_iter().collect();
        let mut fields: Vec<_> = list.split(|token| is_punct(Some(token), ',')).collect();
        fields.retain(|field| !field.is_empty());
        if fields.is_empty() {
            return self.word(" {}");
        }
        let rest = fields.pop_if(|field| is_punct(field.first(), '.'));
        self.word(" {").gap().open_block(0);
        for (index, mut field) in fields.iter().copied().enumerate() {
            if index > 0 {
                self.word(",").gap();
            }
            self.open_block(INDENT);
            if is_punct(field.get(1), ':') {
                self.word(&field[0]).word(": ");
                field = &field[2..];
            }
            self.tidy(&TokenStream::from_iter(field.iter().cloned())).close();
        }
        self.close();
        if rest.is_some() && !fields.is_empty() {
            self.word(",").gap();
        }
        self.word_if(rest.is_some(), "..").gap().word("}")
    }

    pub fn macro_call(&mut self, call: &syn::Macro) -> &mut Self {
        let [start, end] = ends(match call.delimiter {
            MacroDelimiter::Paren(_) => Delimiter::Parenthesis,
            MacroDelimiter::Bracket(_) => Delimiter::Bracket,
            MacroDelimiter::Brace(_) => {
                let spaced = !call.tokens.is_empty();
                self.open_block(INDENT).tidy(&call.path).word("! {");
                self.each(spaced.then_some(()), |this, ()| this.gap());
                return self.as_written(&call.tokens).closing_brace(spaced).close();
            }
        });
        self.tidy(&call.path).word("!").word(start).as_written(&call.tokens).word(end)
    }

    /// Has a gap wherever the source has white space, which only the tokens' text shows.
    pub fn as_written(&mut self, tokens: &impl ToTokens) -> &mut Self {
        let tokens = tokens.to_token_stream();
        self.follow(&mut tokens.to_string().as_str(), tokens)
    }

    /// Prints tokens, and takes their text off the front of `text`.
    fn follow(&mut self, text: &mut &str, tokens: TokenStream) -> &mut Self {
        let skip_space = |text: &mut &str| std::mem::replace(text, text.trim_start()) != *text;
        let take = |text: &mut &str, word: &str| *text = text.strip_prefix(word).unwrap_or(text);
        self.open(0);
        for token in tokens {
            if skip_space(text) {
                self.gap();
            }
            let TokenTree::Group(group) = &token else {
                take(text, &token.to_string());
                self.word(token);
                continue;
            };
            let [start, end] = ends(group.delimiter());
            take(text, start);
            if group.delimiter() == Delimiter::Brace {
                self.open_block(INDENT).word(start);
                if skip_space(text) {
                    self.gap();
                }
                self.follow(text, group.stream()).closing_brace(skip_space(text)).close();
            } else {
                self.word(start).follow(text, group.stream()).word(end);
            }
            take(text, end);
        }
        self.close()
    }
}
