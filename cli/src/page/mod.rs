//! One self-contained page: source, sketch and diagram side by side.
//!
//! All of it is written here as markup. An element that belongs to a state says so in `data-state`,
//! and `page.js` only chooses which of them are lit or shown.

mod code;
mod diagram;
mod replay;

use crate::words;
use code::Mark;
use explicit_fsm_lowering::model::{Extent, Machine, State};
use explicit_fsm_source::table::COMPILER_MADE;
use explicit_fsm_source::{Error, Function, Listing, Source, configuration};
use html_escape::encode_quoted_attribute as escape;
use std::ops::RangeInclusive;
use std::path::Path;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
const FORMS: &str = r#"<select id="form" aria-label="Form"><option>Sketch</option><option>Expansion</option></select>"#;
const ENLARGE: &str =
    r#"<button class="enlarge" type="button" aria-pressed="false">Enlarge</button>"#;

pub fn page(
    source: &Source,
    function: &Function,
    machine: &Machine,
    trace: Option<&Path>,
) -> Result<String, Error> {
    let replay = trace.map(|path| replay::polls(path, machine)).transpose()?.unwrap_or_default();
    let keys = if trace.is_some() { "← → polls, ↑ ↓ states" } else { "← → states" };
    let (name, origin) = (escape(&function.name), words::origin(source, function));
    let origin = escape(&origin);
    let diagram = diagram::svg(machine).map_err(|why| Error {
        place: Some((function.line, function.extent.start.1 + 1)),
        ..Error::new(&source.path, format!("cannot draw `{}`: {why}", function.name))
    })?;
    let listing = listing(source, function, machine);
    let sketch = arms(&crate::quietly(|| source.sketch(function, true))?);
    // The attribute may refuse a block, which has its page all the same.
    let expansion = match crate::quietly(|| source.expansion(function, false)) {
        Ok(expansion) => arms(&expansion),
        Err(error) => format!(r#"<p class="remark">{}</p>"#, prose(&error.message)),
    };
    let states = machine.states.iter().enumerate();
    let options: String = (states.clone())
        .map(|(index, state)| {
            format!(r#"<option value="{index}">{}</option>"#, escape(&state.name))
        })
        .collect();
    let details: String = states.map(|(index, state)| details(index, state)).collect();
    let pinning = prose(&words::pinning(machine));
    let cfg = prose(&configuration(&machine.cfg).unwrap_or_default());
    Ok(format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{name}</title>
<style>
{STYLE}</style>
</head>
<body>
<header>
<h1>{name}</h1><span class="origin">{origin}</span><span class="keys">{keys}</span>
<select id="states" aria-label="State">{options}</select>
<button id="theme" type="button">Light / dark</button>
</header>
<main>
<section id="source"><h2>Source{ENLARGE}</h2><div class="pane">{listing}</div></section>
<section id="held"><div class="pane" aria-live="polite">{details}<p class="remark">{cfg} {pinning}</p></div></section>
<section id="machine"><h2>{FORMS}{ENLARGE}</h2><div class="pane" id="sketch">{sketch}</div><div class="pane" id="expansion" hidden>{expansion}</div></section>
<section id="diagram"><h2>States{ENLARGE}</h2><div class="pane">{diagram}</div></section>
</main>
{replay}
<script>
{SCRIPT}</script>
</body>
</html>
"#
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
        marks.extend(awaited.map(|extent| Mark { extent, class: "await", state }));
        let named = held.iter().filter(|held| {
            held.label.is_some() && held.text.is_none() && Some(held.extent) != awaited
        });
        marks.extend(named.map(|held| Mark { extent: held.extent, class: "value", state }));
    }
    code::listing(&text, Some(start.0), &marks)
}

/// What one state awaits and holds.
fn details(index: usize, state: &State) -> String {
    let about = match (&state.awaits, state.name.as_str()) {
        (Some(awaited), _) => {
            let label = if awaited.compiler_made { COMPILER_MADE } else { "" };
            let text = words::quoted(&awaited.text);
            format!("line {}, awaits <code>{}</code> {label}", state.line, escape(&text))
        }
        (None, "Start") => "called, and not yet polled".to_owned(),
        (None, "Done") => "it has returned its output".to_owned(),
        (None, _) => "a poll has panicked".to_owned(),
    };
    let rows = words::rows(state).into_iter().map(|row| {
        let why: Vec<_> = row.why.iter().map(|line| prose(line)).collect();
        let (name, why, drop) = (escape(&row.label), why.join("<br>"), escape(&row.drop));
        format!(
            r#"<tr><td><code class="name">{name}</code></td><td>{why}</td><td>{drop}</td></tr>"#
        )
    });
    let table = match rows.collect::<String>() {
        rows if rows.is_empty() => "<p>It holds nothing.</p>".to_owned(),
        rows => format!(
            "<table><tr><th>Holds</th><th>Why</th><th>Cancelling drops</th></tr>{rows}</table>"
        ),
    };
    let name = escape(&state.name);
    format!(
        r#"<div class="details" data-state="{index}"><h3>{name} <small>{about}</small></h3>{table}</div>"#
    )
}

/// A sentence in which backticks enclose code.
fn prose(text: &str) -> String {
    match text.split_once('`').and_then(|(before, rest)| Some((before, rest.split_once('`')?))) {
        Some((before, (code, after))) => {
            format!("{}<code>{}</code>{}", escape(before), escape(code), prose(after))
        }
        None => escape(text).into_owned(),
    }
}
