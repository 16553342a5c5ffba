//! Identifiers that take the place of other text while code is printed.

use proc_macro2::{Ident, Span};

pub struct StandIns {
    /// A letter that the code lacks. Each stand-in is this letter, its number and some padding.
    letter: char,
    texts: Vec<Text>,
}

/// What a stand-in stands for, and the tokens around it that are there only to make it parse.
struct Text {
    before: &'static str,
    text: String,
    after: &'static str,
}

impl StandIns {
    pub fn apart_from(code: &str) -> Self {
        // The common Chinese characters are the longest run of letters that identifiers may have.
        let letter = ('\u{4e00}'..='\u{9fa5}').find(|letter| !code.contains(*letter));
        Self { letter: letter.unwrap_or('\u{3400}'), texts: Vec::new() }
    }

    /// An identifier about as wide as `text`. When it is restored, `before` and `after` go too, with
    /// the white space that lies between them and it.
    pub fn add(&mut self, before: &'static str, text: String, after: &'static str) -> Ident {
        let name = format!("{}{}", self.letter, self.texts.len());
        let padding = text.len().saturating_sub(before.len() + name.len() + after.len());
        self.texts.push(Text { before, text, after });
        Ident::new(&(name + &"_".repeat(padding)), Span::call_site())
    }

    /// A stand-in that is too short to make the printer break its line.
    pub fn add_narrow(&mut self, text: String) -> Ident {
        let name = self.add("", text, "").to_string();
        Ident::new(name.trim_end_matches('_'), Span::call_site())
    }

    pub fn any_in(&self, text: &str) -> bool {
        text.contains(self.letter)
    }

    pub fn restore(&self, printed: &str) -> String {
        let mut parts = printed.split(self.letter);
        let mut code = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
            let number = part[..part.len() - rest.len()].parse::<usize>();
            let Text { before, text, after } = &self.texts[number.expect("a stand-in's number")];
            if let Some(kept) = code.trim_end().strip_suffix(before.trim_end())
                && !before.is_empty()
            {
                code.truncate(kept.len());
            }
            let rest = rest.trim_start_matches('_');
            code += text;
            code += rest.strip_prefix(after).unwrap_or(rest);
        }
        code
    }
}
