//! One self-contained page: source, sketch and diagram side by side.
//!
//! All of it is written here as markup. An element that belongs to a state says so in `data-state`,
//! and `page.js` only chooses which of them are lit or shown.

mod belonging;
mod code;
mod diagram;
mod held;
mod replay;

use crate::words;
use code::{Mark, breakable};
use explicit_fsm::trace::Trace;
use explicit_fsm_lowering::model::{Extent, Machine, State};
use explicit_fsm_source::{Error, Function, Listing, Source, configuration, read_text};
use html_escape::encode_quoted_attribute as escape;
use std::ops::RangeInclusive;
use std::path::Path;

const SCRIPT: &str =
    concat!(include_str!("pane.js"), include_str!("zoom.js"), include_str!("page.js"));
const TRACE_MIB: u64 = 64;

pub fn page(
    source: &Source,
    function: &Function,
    machine: &Machine,
    trace: Option<&Path>,
) -> Result<String, Error> {
    let replay = trace.map(|path| {
        let trace =
            Trace::from_json(&read_text(path, TRACE_MIB)?).map_err(|e| Error::new(path, e))?;
        belonging::check(&trace, source, function, machine).map_err(|why| Error::new(path, why))?;
        Ok(replay::footer(&trace, machine))
    });
    let replay = replay.transpose()?.unwrap_or_default();
    let diagram = diagram::svg(machine).map_err(|why| Error {
        place: Some((function.line, function.extent.start.1 + 1)),
        ..Error::new(&source.path, format!("cannot draw `{}`: {why}", function.name))
    })?;
    // The attribute may refuse a block, which has its page all the same.
    let expansion = match crate::quietly(|| source.expansion(function, false)) {
        Ok(expansion) => arms(&expansion),
        Err(error) => format!(r#"<p class="remark">{}</p>"#, prose(&error.message)),
    };
    let option = |state: &State| format!("<option>{}</option>", escape(&state.name));
    Ok(format!(
        include_str!("page.html"),
        name = escape(&function.name),
        origin = escape(&words::origin(source, function)),
        keys = if trace.is_some() { "← → polls, ↑ ↓ states" } else { "← → states" },
        options = machine.states.iter().map(option).collect::<String>(),
        enlarge = r#"<button class="enlarge" type="button">Enlarge</button>"#,
        listing = listing(source, function, machine),
        details = held::details(machine),
        cfg = prose(&configuration(&machine.cfg).unwrap_or_default()),
        pinning = prose(&words::pinning(machine)),
        sketch = arms(&crate::quietly(|| source.sketch(function, true))?),
        expansion = expansion,
        diagram = diagram,
        replay = replay,
        style = include_str!("page.css"),
        script = SCRIPT,
    ))
}

/// A machine's code, with each arm marked.
fn arms(Listing { text, arms, .. }: &Listing) -> String {
    let mark = |(state, lines): &(usize, RangeInclusive<usize>)| {
        let extent = Extent { start: (*lines.start(), 0), end: (*lines.end(), 0) };
        Mark { extent, class: "arm", state: *state }
    };
    code::listing(text, None, &arms.iter().map(mark).collect::<Vec<_>>())
}

/// The function's text, with its awaits and held values marked.
fn listing(source: &Source, function: &Function, machine: &Machine) -> String {
    let Extent { start, end } = function.extent;
    let lines: Vec<_> = source.text.split('\n').take(end.0).skip(start.0 - 1).collect();
    let last = lines.last().copied().unwrap_or_default();
    let beyond: usize = last.chars().skip(end.1).map(char::len_utf8).sum();
    // What stands before the function on its first line is blanked, so that columns stay true.
    let blank = |(at, c): (usize, char)| if at < start.1 && c != '\t' { ' ' } else { c };
    let text = lines.join("\n");
    let text: String = text[..text.len() - beyond].chars().enumerate().map(blank).collect();

    let mut marks = Vec::new();
    for (state, State { awaits, held, .. }) in machine.states.iter().enumerate() {
        let awaited = awaits.as_ref().map(|awaited| awaited.extent);
        let parts = awaits.iter().flat_map(|awaited| &awaited.parts);
        marks.extend(parts.map(|&extent| Mark { extent, class: "await", state }));
        let named = held.iter().filter(|held| {
            held.label.is_some() && held.text.is_none() && Some(held.extent) != awaited
        });
        marks.extend(named.map(|held| Mark { extent: held.extent, class: "value", state }));
    }
    code::listing(&text, Some(start.0), &marks)
}

/// The value of an attribute that has several.
fn list(items: impl IntoIterator<Item: ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// A sentence in which backticks enclose code.
fn prose(text: &str) -> String {
    match text.split_once('`').and_then(|(before, rest)| Some((before, rest.split_once('`')?))) {
        Some((before, (code, after))) => {
            format!("{}<code>{}</code>{}", escape(before), breakable(code), prose(after))
        }
        None => escape(text).into_owned(),
    }
}
