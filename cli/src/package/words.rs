//! What `sizes` and `check` say about a future, so that they say it alike.

use crate::words::{self, quoted};
use explicit_fsm_sizes::report::{Advice, Change, Future, Place, Report, State, Value, Why};
use explicit_fsm_source::Error;
use std::path::{Path, PathBuf};

/// A path from the current folder if it lies below that, and a published crate's from its name.
pub fn near(path: &Path) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    let is_registry =
        |folder: &&Path| folder.parent().is_some_and(|it| it.ends_with("registry/src"));
    let start = path.ancestors().find(is_registry).filter(|it| !here.starts_with(it));
    path.strip_prefix(start.unwrap_or(&here)).unwrap_or(path).to_owned()
}

pub fn place(place: &Place) -> String {
    format!("{}:{}", near(&place.file).display(), place.line)
}

pub fn error(place: &Place, message: String) -> Error {
    Error { file: near(&place.file), place: Some((place.line, 1)), message }
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A value with its type.
pub fn value(value: &Value) -> String {
    match (&value.name, &value.why) {
        (Some(name), _) => format!("{name}: {}", value.ty),
        (None, Why::Awaited) => format!("await {}", value.ty),
        (None, _) => format!("temporary {}", value.ty),
    }
}

/// Why a value takes room, a line at a time.
pub fn why(state: &State, value: &Value) -> Vec<String> {
    let text = match (&value.why, &state.awaits) {
        (Why::Held(held), _) => return words::why(held),
        (Why::Awaited, _) => "being awaited",
        (Why::Moved, _) => "moved, but its room is kept until its scope ends",
        (Why::Argument, _) => "the room in which the argument is passed",
        (Why::Captured, _) => "captured",
        (Why::Temporary, _) => "lives to the end of its statement",
        (Why::Macro, Some(call)) if let Some((name, _)) = call.split_once('!') => {
            return vec![format!("part of `{}!`", quoted(name.trim_end()))];
        }
        (Why::Macro, _) => "declared by a macro",
        (Why::Unknown, _) => return Vec::new(),
    };
    vec![text.to_owned()]
}

/// What else there is to say of the size of a future.
pub fn remarks(future: &Future) -> String {
    let native =
        future.machine_bytes.map(|_| format!("#[explicit_fsm]; rustc: {} B", future.bytes));
    let generic =
        (future.instances > 1).then(|| format!("largest of {} instances", future.instances));
    native.into_iter().chain(generic).collect::<Vec<_>>().join("; ")
}

pub fn advice(future: &Future, advice: &Advice) -> String {
    let (state, value) = future.value(advice.value);
    let (name, line) = (value.name.as_deref().unwrap_or_default(), state.place.line);
    let change = match advice.change {
        Change::StoreOnce => format!(
            "the argument `{name}` is stored twice; write a plain `fn` that returns `async move {{ .. }}`"
        ),
        Change::BoxArgument => format!(
            "the argument `{name}` keeps its room though no await needs it; pass it in a `Box` or by reference"
        ),
        Change::EndScope => format!(
            "`{name}` only waits to be dropped; if it may be dropped sooner, put it in a block that ends before the await on line {line}"
        ),
        Change::EndScopeOfMoved => format!(
            "`{name}` has been moved but keeps its room; put it in a block that ends before the await on line {line}"
        ),
        Change::BoxFuture => {
            let which = if value.name.is_some() { "its largest future" } else { "its future" };
            format!(
                "the await on line {line} is far larger than the others; wrap {which} in `Box::pin`"
            )
        }
    };
    format!("in `{}`, {change}: about {} B less", future.name, advice.saves)
}

pub fn not_found(name: &str, report: &Report) -> Error {
    let is_meant = |absent: &str| absent == name || absent.ends_with(&format!("::{name}"));
    match report.absent.iter().find(|(absent, _)| is_meant(absent)) {
        Some((name, place)) => {
            error(place, format!("the build does not contain `{name}`: {ABSENT}"))
        }
        None => {
            Error::new(Path::new(name), "no async fn or block has this name; `--all` lists them")
        }
    }
}

pub const ABSENT: &str = "generic and unused, configured off, or in another target";
