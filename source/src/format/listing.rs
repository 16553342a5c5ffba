//! Text that is written a line at a time.

use std::ops::RangeInclusive;

pub const WIDTH: usize = 100;

/// Formatted code, and the lines in it that belong to states.
#[derive(Default)]
pub struct Listing {
    pub text: String,
    /// An index into a machine's states, and lines that count from 1.
    pub arms: Vec<(usize, RangeInclusive<usize>)>,
    pub(super) lines: usize,
}

impl Listing {
    pub(super) fn add(&mut self, depth: usize, text: &str) {
        self.text += &format!("{}{text}\n", "    ".repeat(depth));
        self.lines += text.split('\n').count();
    }

    /// Adds words with spaces between them, on as many lines as they need.
    pub(super) fn wrap(&mut self, depth: usize, prefix: &str, words: &[String]) {
        for line in filled(words, WIDTH - 4 * depth - prefix.len()) {
            self.add(depth, &format!("{prefix}{line}"));
        }
    }

    /// Adds `name { fields }` and then `end`.
    pub(super) fn fields(&mut self, depth: usize, name: &str, fields: &[String], end: &str) {
        let whole = format!("{name} {{ {} }}{end}", fields.join(", "));
        if fields.is_empty() {
            self.add(depth, &format!("{name}{end}"));
        } else if 4 * depth + whole.chars().count() <= WIDTH {
            self.add(depth, &whole);
        } else {
            self.add(depth, &format!("{name} {{"));
            self.wrap(
                depth + 1,
                "",
                &Vec::from_iter(fields.iter().map(|field| format!("{field},"))),
            );
            self.add(depth, &format!("}}{end}"));
        }
    }

    pub(super) fn comment(&mut self, depth: usize, prefix: &str, text: &str) {
        self.wrap(depth, prefix, &Vec::from_iter(text.split_whitespace().map(str::to_owned)));
    }
}

/// Words, joined into lines of at most this width.
pub fn filled(words: &[String], width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.clone()),
        }
    }
    lines
}
