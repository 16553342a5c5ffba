//! Sorts the text of Rust code into kinds, for colouring.

use anstyle::{AnsiColor, Style};
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

const KEYWORDS: &str = "as async await break const continue crate dyn else enum extern false fn \
    for if impl in let loop match mod move mut pub ref return self static struct super trait true \
    type unsafe use where while";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Plain,
    Comment,
    Keyword,
    Literal,
    Macro,
    Type,
}

impl Kind {
    pub fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Comment => Style::new().dimmed(),
            Self::Keyword => AnsiColor::Magenta.on_default(),
            Self::Literal => AnsiColor::Green.on_default(),
            Self::Macro => AnsiColor::Blue.on_default(),
            Self::Type => AnsiColor::Cyan.on_default(),
        }
    }

    /// Its class in the page's style sheet.
    pub fn class(self) -> Option<&'static str> {
        match self {
            Self::Plain => None,
            Self::Comment => Some("comment"),
            Self::Keyword => Some("keyword"),
            Self::Literal => Some("literal"),
            Self::Macro => Some("macro"),
            Self::Type => Some("type"),
        }
    }
}

/// Cuts all of `code` into ranges of bytes, in order.
pub fn pieces(code: &str) -> Vec<(Range<usize>, Kind)> {
    let Ok(tokens) = code.parse() else { return vec![(0..code.len(), Kind::Plain)] };
    let mut cutter = Cutter { code, pieces: Vec::new(), end: 0 };
    cutter.tokens(tokens);
    cutter.token(code.len()..code.len(), Kind::Plain);
    cutter.pieces
}

struct Cutter<'a> {
    code: &'a str,
    pieces: Vec<(Range<usize>, Kind)>,
    end: usize,
}

impl Cutter<'_> {
    fn tokens(&mut self, tokens: TokenStream) {
        for token in tokens {
            let range = token.span().byte_range();
            let (text, rest) = (&self.code[range.clone()], &self.code[range.end..]);
            let kind = match token {
                // The tokens of a doc comment all lie on its text.
                _ if range.start < self.end => continue,
                _ if text.starts_with("//") || text.starts_with("/*") => Kind::Comment,
                TokenTree::Group(group) => {
                    self.token(group.span_open().byte_range(), Kind::Plain);
                    self.tokens(group.stream());
                    self.token(group.span_close().byte_range(), Kind::Plain);
                    continue;
                }
                TokenTree::Literal(_) => Kind::Literal,
                TokenTree::Punct(_) => Kind::Plain,
                _ if KEYWORDS.split(' ').any(|keyword| keyword == text) => Kind::Keyword,
                _ if rest.starts_with('!') && !rest.starts_with("!=") => Kind::Macro,
                _ if text.starts_with(char::is_uppercase) => Kind::Type,
                _ => Kind::Plain,
            };
            self.token(range, kind);
        }
    }

    /// Adds a token, after the white space and comments that lie before it.
    fn token(&mut self, range: Range<usize>, kind: Kind) {
        let blank = self.code[self.end..range.start].trim().is_empty();
        self.extend(range.start, if blank { Kind::Plain } else { Kind::Comment });
        self.extend(range.end, kind);
    }

    fn extend(&mut self, end: usize, kind: Kind) {
        match self.pieces.last_mut() {
            _ if end == self.end => {}
            Some((last, last_kind)) if *last_kind == kind => last.end = end,
            _ => self.pieces.push((self.end..end, kind)),
        }
        self.end = end;
    }
}
