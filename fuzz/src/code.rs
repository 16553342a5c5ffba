//! Source text in which statements and expressions are marked, so that they can be cut out.

use std::ops::Range;

/// Marks are private-use characters. One opens a piece and names its kind; `CLOSE` ends it.
const OPEN: u32 = 0xE000;
const CLOSE: char = '\u{E100}';

/// Pieces of one kind can stand in for each other.
pub type Kind = u8;

pub const STATEMENT: Kind = Kind::MAX;

fn opens(mark: char) -> Option<Kind> {
    u32::from(mark).checked_sub(OPEN)?.try_into().ok()
}

pub fn mark(kind: Kind, code: &str) -> String {
    let open = char::from_u32(OPEN + u32::from(kind)).expect("a private-use character");
    format!("{open}{code}{CLOSE}")
}

/// The source without its marks.
pub fn text(code: &str) -> String {
    code.chars().filter(|&char| char != CLOSE && opens(char).is_none()).collect()
}

/// Each marked piece, with its marks.
pub fn pieces(code: &str) -> Vec<(Kind, Range<usize>)> {
    let (mut open, mut found) = (Vec::new(), Vec::new());
    for (at, char) in code.char_indices() {
        if char == CLOSE {
            found.extend(open.pop().map(|(kind, start)| (kind, start..at + CLOSE.len_utf8())));
        } else {
            open.extend(opens(char).map(|kind| (kind, at)));
        }
    }
    found
}

/// Parenthesises an expression unless a postfix operator can follow it as it is.
pub fn tight(code: String) -> String {
    let mut depth = 0;
    let loose = code.chars().any(|char| {
        let top = depth == 0;
        depth += i32::from("([{".contains(char)) - i32::from(")]}".contains(char));
        top && " &*{".contains(char)
    });
    if loose || text(&code).starts_with('!') { format!("({code})") } else { code }
}
