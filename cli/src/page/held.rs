//! What each state awaits and holds.

use super::code::breakable;
use super::{escape, prose};
use crate::words::{self, Row};
use explicit_fsm_lowering::model::{Held, Machine, OnCancel, State, Stored};
use explicit_fsm_source::table::COMPILER_MADE;

pub fn details(machine: &Machine) -> String {
    let done = machine.states.len() - 2;
    let details = |(index, state): (usize, &State)| {
        let about = match &state.awaits {
            Some(awaited) => {
                let label = if awaited.compiler_made { COMPILER_MADE } else { "" };
                let text = breakable(&words::quoted(&awaited.text));
                format!("line {}, awaits <code>{text}</code> {label}", state.line)
            }
            None if index < done => "called, and not yet polled".to_owned(),
            None if index == done => "it has returned its output".to_owned(),
            None => "a poll has panicked".to_owned(),
        };
        let (name, table) = (escape(&state.name), table(state));
        format!(
            r#"<div class="details" data-state="{index}"><h3>{name} <small>{about}</small></h3>{table}</div>"#
        )
    };
    machine.states.iter().enumerate().map(details).collect()
}

fn table(state: &State) -> String {
    let has_bytes = words::shown(state).any(|held| held.stored.is_some());
    let row = |(Row { name, why, turn, .. }, held): (Row, &Held)| {
        let mut cells = format!(r#"<td><div><code class="name">{}</code>"#, breakable(&name));
        match &held.stored {
            Some(Stored { ty, bytes }) => {
                cells +=
                    &format!(r#"<code>: {}</code></div><td class="bytes">{bytes}"#, breakable(ty));
            }
            None if has_bytes => cells += "</div><td>",
            None => cells += "</div>",
        }
        let why: Vec<_> = why.iter().map(|line| prose(line)).collect();
        let drop = match held.on_cancel {
            OnCancel::Nothing => String::new(),
            OnCancel::Dropped => turn.to_string(),
            OnCancel::DroppedUnlessMoved => format!("{turn}, unless moved"),
            OnCancel::RestDropped => format!("{turn}, what is left"),
        };
        format!(r#"<tr>{cells}<td class="why">{}<td>{drop}"#, why.join("<br>"))
    };
    let rows: String = words::rows(state).into_iter().zip(words::shown(state)).map(row).collect();
    if rows.is_empty() {
        return "<p>It holds nothing.</p>".to_owned();
    }
    let bytes = if has_bytes { r#"<th class="bytes">Bytes"# } else { "" };
    format!(
        r#"<table><tr><th>Holds{bytes}<th>Why<th title="The order in which cancelling here drops the values">Drop order{rows}</table>"#
    )
}
