//! Turns the names in debug info into those of the source.

use crate::types::Types;
use explicit_fsm::inspect::shorten;

/// The crate of the machines that the attribute makes.
pub const RUNTIME: &str = "explicit_fsm";

/// What rustc calls each anonymous type, up to its number, and what it is called here.
const ANONYMOUS: [(&str, &str); 4] = [
    ("{async_fn_env#", "{async fn}"),
    ("{async_block_env#", "{async block}"),
    ("{async_closure_env#", "{async closure}"),
    ("{closure_env#", "{closure}"),
];

/// Whether the last segment of a path is that of one of rustc's futures.
pub fn is_coroutine(segment: &str) -> bool {
    ANONYMOUS[..3].iter().any(|(start, _)| segment.starts_with(start))
}

pub fn is_machine(name: &str) -> bool {
    let path = name.split('<').next().unwrap_or_default();
    path.split("::").next() == Some(RUNTIME) && path.ends_with("::Machine")
}

/// The parts of the path of a future, such as `app::net::{impl#0}::read::{async_block_env#1}`.
pub struct Origin<'a> {
    /// `app::net::{impl#0}::read`
    pub function: &'a str,
    /// `{async_block_env#1}`, after any closures and futures that it is in.
    pub rest: &'a str,
}

impl<'a> Origin<'a> {
    pub fn of(path: &'a str) -> Self {
        let mut function = path;
        while let Some((outer, last)) = function.rsplit_once("::")
            && last.starts_with('{')
        {
            function = outer;
        }
        Self { function, rest: path[function.len()..].trim_start_matches(':') }
    }

    pub fn crate_name(&self) -> &'a str {
        self.function.split("::").next().unwrap_or_default()
    }

    pub fn identifier(&self) -> &'a str {
        self.function.rsplit("::").next().unwrap_or_default()
    }

    pub fn is_async_fn(&self) -> bool {
        self.rest.starts_with(ANONYMOUS[0].0)
    }

    /// Whether it is in no closure and no other future.
    pub fn is_outermost(&self) -> bool {
        !self.rest.contains("::")
    }

    /// Such as `{async block}`.
    pub fn kind(&self) -> String {
        in_words(self.rest.rsplit("::").next().unwrap_or_default())
    }

    /// `Link::read` and `app::net::Link::read`.
    pub fn name_and_path(&self, types: &Types) -> (String, String) {
        let path = with_owners(self.function, types);
        let short = shorten(&format!("{path}::{{}}"));
        (short.trim_end_matches("::{}").to_owned(), path)
    }
}

/// The name of a type for people, such as `Timeout<Link::read::{async fn}>`.
pub fn short(name: &str, types: &Types) -> String {
    in_words(&shorten(&with_owners(name, types).replace(", alloc::alloc::Global", "")))
}

fn in_words(text: &str) -> String {
    let replace = |text: String, (start, words): &(&str, &str)| {
        let mut pieces = text.split(start);
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |done, piece| done + words + piece.split_once('}').map_or("", |it| it.1))
    };
    ANONYMOUS.iter().fold(text.to_owned(), replace)
}

/// Puts its type in the place of each `{impl#0}`, or nothing if that is unknown.
fn with_owners(text: &str, types: &Types) -> String {
    let is_in_segment = |c: char| c.is_alphanumeric() || "_{}#".contains(c);
    let (mut done, mut copied) = (String::new(), 0);
    for (at, _) in text.match_indices("{impl#") {
        let start = text[..at].trim_end_matches(|c| is_in_segment(c) || c == ':').len();
        let Some(method) = text[at..].find("::").map(|colons| at + colons + 2) else { break };
        let end = text.len() - text[method..].trim_start_matches(is_in_segment).len();
        done += &text[copied..at];
        done.extend(types.owners.get(&text[start..end]).map(|owner| format!("{owner}::")));
        copied = method;
    }
    done + &text[copied..]
}

/// The type of the `impl` that is followed by `below` segments in the path of a symbol.
pub fn owner(symbol: &str, below: usize) -> Option<String> {
    let path = format!("{:#}", rustc_demangle::try_demangle(symbol).ok()?);
    let mut segments = outside_brackets(&path, "::");
    // One mangling writes the arguments of a function as a segment.
    let first = *segments.first()?;
    segments.retain(|it| !it.starts_with('<') || it.starts_with("<impl ") || *it == first);
    let mut ty = *segments.iter().rev().nth(below)?;
    if let Some(inside) = ty.strip_prefix('<').and_then(|it| it.strip_suffix('>')) {
        let inside = inside.strip_prefix("impl ").unwrap_or(inside);
        ty = outside_brackets(outside_brackets(inside, " for ").last()?, " as ")[0];
    }
    let ty = ty.trim_start_matches('&').trim_start_matches("mut ").trim_start_matches("dyn ");
    match ty.starts_with(['(', '[']) {
        true => Some(shorten(ty)),
        false => Some(ty.split(['<', ' ']).next()?.rsplit("::").next()?.to_owned()),
    }
}

/// Splits at each `separator` that is in no angle brackets.
fn outside_brackets<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, c) in text.char_indices() {
        match c {
            '<' => depth += 1,
            '>' if !text[..at].ends_with(['-', '.']) => depth -= 1,
            _ if depth == 0 && at >= start && text[at..].starts_with(separator) => {
                pieces.push(&text[start..at]);
                start = at + separator.len();
            }
            _ => {}
        }
    }
    pieces.push(&text[start..]);
    pieces
}
