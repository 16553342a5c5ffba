//! Finds the macros that the crate defines itself, which are not taken at their name.
//!
//! This decides only whether a function is accepted. A standard macro that is opened although it
//! has been redefined makes the expansion fail to compile.

use proc_macro2::Span;
use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

/// By name, the rules of each definition of a macro, without the brackets around them. A macro that
/// is imported in place of a standard one has an empty list.
pub type Definitions = HashMap<String, Vec<String>>;

/// An entry that is no macro. It is there if the crate names slog, whose macros are called as tracing's.
pub const SLOG: &str = "slog::";

/// The search of a folder ends after this many entries, or this many bytes of source.
const ENTRIES: usize = 20_000;
const BYTES: u64 = 64 << 20;

/// By file or folder. A crate is read once, however many functions it lowers.
static KNOWN: LazyLock<Mutex<HashMap<PathBuf, Definitions>>> = LazyLock::new(Mutex::default);

/// Those of the function's own file, of the package's `src` folder, and of the folder beside that
/// which has the file, such as `tests`.
pub fn macros(function: Span) -> Definitions {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let beside = |package: &PathBuf| {
        let file = std::path::absolute(function.local_file()?).ok()?;
        let folder = file.strip_prefix(package).ok()?.components().next()?;
        let is_target = ["tests", "examples", "benches"].map(Path::new).contains(&folder.as_ref());
        is_target.then(|| package.join(folder))
    };
    let sources =
        package.iter().flat_map(|package| [Some(package.join("src")), beside(package)]).flatten();
    let mut known = KNOWN.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    let mut all = Definitions::new();
    for path in function.local_file().into_iter().chain(sources) {
        for (name, found) in known.entry(path).or_insert_with_key(|path| defined_under(path)) {
            let rules = all.entry(name.clone()).or_default();
            rules.extend_from_slice(found);
            rules.sort();
            rules.dedup();
        }
    }
    all
}

/// A link to a folder is not followed, and only regular files are opened.
fn defined_under(root: &Path) -> Definitions {
    let (mut found, mut queue) = (Definitions::new(), VecDeque::from([root.to_owned()]));
    let (mut entries_left, mut bytes_left) = (ENTRIES, BYTES);
    while let Some(path) = queue.pop_front() {
        let Ok(metadata) = path.metadata() else { continue };
        if metadata.is_file() && metadata.len() <= bytes_left {
            bytes_left -= metadata.len();
            scan(&std::fs::read_to_string(&path).unwrap_or_default(), &mut found);
        } else if metadata.is_dir() && (path == root || !path.is_symlink()) {
            let entries = path.read_dir().into_iter().flatten().take(entries_left).flatten();
            let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
            entries_left -= paths.len();
            paths.retain(|path| path.extension().is_some_and(|end| end == "rs") || path.is_dir());
            paths.sort();
            queue.extend(paths);
        }
    }
    found
}

fn scan(text: &str, found: &mut Definitions) {
    const REPLACEMENTS: [&str; 2] = ["pretty_assertions", "similar_asserts"];
    if !["macro_rules", "slog"].iter().chain(&REPLACEMENTS).any(|name| text.contains(name)) {
        return;
    }
    // For each open bracket, the macro whose rules it holds and where they start.
    let (mut open, mut before, mut at) = (Vec::new(), [""; 3], 0);
    while at < text.len() {
        let token = &text[at..at + token_length(&text[at..])];
        match token {
            "(" | "[" | "{" => open.push(match before {
                ["macro_rules", "!", name] => Some((name.trim_start_matches("r#"), at + 1)),
                _ => None,
            }),
            ")" | "]" | "}" => {
                if let Some((name, start)) = open.pop().flatten() {
                    found.entry(name.to_owned()).or_default().push(text[start..at].to_owned());
                }
                // Definitions inside definitions would cost the square of their depth.
                open.truncate(if open.len() > 256 { 0 } else { open.len() });
            }
            "slog" => _ = found.entry(SLOG.to_owned()).or_default(),
            _ if REPLACEMENTS.contains(&token) => {
                for name in ["assert_eq", "assert_ne"] {
                    found.entry(name.to_owned()).or_default();
                }
            }
            _ => {}
        }
        if !(token.trim().is_empty() || token.starts_with("//") || token.starts_with("/*")) {
            before = [before[1], before[2], token];
        }
        at += token.len();
    }
}

/// The comments, literals, words and other characters of `text`, without the spaces.
pub fn lex(mut text: &str) -> impl Iterator<Item = &str> {
    let next = move || {
        text = text.trim_start();
        let token;
        (token, text) = text.split_at(token_length(text));
        (!token.is_empty()).then_some(token)
    };
    std::iter::from_fn(next)
}

/// The length of the comment, literal, word or single character that `text` starts with.
///
/// In a proc macro, `TokenStream::from_str` runs rustc's lexer, which would report the mistakes of
/// a file that is no part of the crate.
fn token_length(text: &str) -> usize {
    let is_word = |c: char| c == '_' || c.is_alphanumeric();
    let word_end =
        |from: usize| text[from..].find(|c| !is_word(c)).map_or(text.len(), |n| from + n);
    let past = |from: usize, end: &str| {
        text[from..].find(end).map_or(text.len(), |n| from + n + end.len())
    };
    let (bytes, mut chars) = (text.as_bytes(), text.chars());
    match (chars.next(), chars.next(), chars.next()) {
        (Some('/'), Some('/'), _) => past(2, "\n"),
        (Some('/'), Some('*'), _) => {
            let (mut depth, mut at) = (1, 2);
            while depth > 0 && at < bytes.len() {
                (depth, at) = match bytes[at..] {
                    [b'/', b'*', ..] => (depth + 1, at + 2),
                    [b'*', b'/', ..] => (depth - 1, at + 2),
                    _ => (depth, at + 1),
                };
            }
            at
        }
        (Some(quote @ '"'), ..)
        | (Some(quote @ '\''), Some('\\'), _)
        | (Some(quote @ '\''), _, Some('\'')) => {
            let mut at = 1;
            while at < bytes.len() && char::from(bytes[at]) != quote {
                at += if bytes[at] == b'\\' { 2 } else { 1 };
            }
            text.len().min(at + 1)
        }
        (Some(first), ..) if is_word(first) => {
            let (word, rest) = text.split_at(word_end(0));
            let after_hashes = rest.trim_start_matches('#');
            let hashes = &rest[..rest.len() - after_hashes.len()];
            match word {
                "r" | "br" | "cr" if after_hashes.starts_with('"') => {
                    past(word.len() + hashes.len() + 1, &format!("\"{hashes}"))
                }
                "r" if hashes == "#" => word_end(2),
                _ => word.len(),
            }
        }
        (first, ..) => first.map_or(0, char::len_utf8),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scanned(text: &str) -> Vec<(String, Vec<String>)> {
        let mut found = Definitions::new();
        scan(text, &mut found);
        found.into_iter().collect()
    }

    #[test]
    fn comments_and_literals_count_for_nothing() {
        let text = r###"
            // macro_rules! a {} pretty_assertions
            /* /* é */ macro_rules! b {} */
            const C: (char, char, &'static str) = ('"', '\'', "\" macro_rules! c {} \é");
            const D: &[u8] = br##"\"# macro_rules! d {} "##;
            macro_rules /* gap */ ! r#real { () => { '}' } }
        "###;
        assert_eq!(scanned(text), [("real".to_owned(), vec![" () => { '}' } ".to_owned()])]);
        for (end, _) in text.char_indices() {
            assert!(scanned(&text[..end]).len() <= 1);
        }
    }

    #[test]
    fn every_definition_of_a_name_is_kept() {
        let text = "\u{feff}macro_rules! a (1);\r\nfn f() { macro_rules! a [2]; }";
        assert_eq!(scanned(text), [("a".to_owned(), vec!["1".to_owned(), "2".to_owned()])]);
    }

    #[cfg(unix)]
    #[test]
    fn a_loop_of_links_is_not_followed() {
        let folder = std::env::temp_dir().join(format!("fsm-links-{}", std::process::id()));
        std::fs::create_dir_all(folder.join("inner")).unwrap();
        std::fs::write(folder.join("inner/lib.rs"), "macro_rules! a {}").unwrap();
        for link in ["one.rs", "two.rs", "three"] {
            std::os::unix::fs::symlink(&folder, folder.join(link)).unwrap();
        }
        let found = defined_under(&folder);
        std::fs::remove_dir_all(folder).unwrap();
        assert_eq!(found["a"], [""]);
    }
}
