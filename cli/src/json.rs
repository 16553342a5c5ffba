//! `explain --json`. Within a version, keys and values are only ever added.

use crate::selection::{Chosen, Shown};
use crate::words;
use explicit_fsm_lowering::model::{Answer, Held, Machine, OnCancel, Reason, State};
use explicit_fsm_source::{Error, year};
use serde_json::{Value, json};

pub fn document(chosen: &Chosen, machines: &[Shown<Machine>], errors: &[Error]) -> String {
    let error = |error: &Error| {
        let (line, column) = error.place.unzip();
        json!({ "file": error.file.to_string_lossy(), "line": line, "column": column, "message": error.message })
    };
    let document = json!({
        "version": 1,
        "file": chosen.path.to_string_lossy(),
        "edition": (!chosen.is_folder).then(|| year(chosen.sources[0].edition)),
        "functions": Value::from_iter(machines.iter().map(function)),
        "errors": Value::from_iter(errors.iter().map(error)),
    });
    format!("{document:#}\n")
}

fn function(Shown { source, function, view: machine }: &Shown<Machine>) -> Value {
    let edges = machine.edges.iter().map(|edge| {
        let (from, to) = (&machine.states[edge.from].name, &machine.states[edge.to].name);
        json!({ "from": from, "to": to, "conditions": edge.conditions })
    });
    json!({
        "name": function.name,
        "file": source.path.to_string_lossy(),
        "line": function.line,
        "edition": year(source.edition),
        "cfg": Value::from_iter(machine.cfg.iter().map(|(text, shown)| json!({ "predicate": text, "shown": shown }))),
        "borrows_itself": answer(machine.borrows_itself),
        "states": Value::from_iter(machine.states.iter().map(state)),
        "edges": Value::from_iter(edges),
    })
}

fn state(state: &State) -> Value {
    json!({
        "name": state.name,
        "line": state.line,
        "awaits": state.awaits.as_ref().map(|awaited| &awaited.text),
        "compiler_made": state.awaits.as_ref().is_some_and(|awaited| awaited.compiler_made),
        "holds": Value::from_iter(words::shown(state).map(held)),
        "cancelling_drops": Value::from_iter(words::dropped(state).map(|held| held.name.as_str())),
    })
}

fn held(held: &Held) -> Value {
    json!({
        "name": held.name,
        "label": held.label,
        "line": held.extent.start.0,
        "expression": held.text,
        "why": Value::from_iter(held.reasons.iter().map(reason)),
        "type": held.stored.as_ref().map(|stored| &stored.ty),
        "bytes": held.stored.as_ref().map(|stored| stored.bytes),
        "takes_room": answer(held.takes_room),
        "on_cancel": match held.on_cancel {
            OnCancel::Dropped => "dropped",
            OnCancel::DroppedUnlessMoved => "dropped_unless_moved",
            OnCancel::RestDropped => "rest_dropped",
            OnCancel::Nothing => "nothing",
        },
    })
}

pub fn reason(reason: &Reason) -> Value {
    match reason {
        Reason::Awaited => json!({ "reason": "awaited" }),
        Reason::UsedLater => json!({ "reason": "used_later" }),
        Reason::Borrowed { by, line, surely } => {
            json!({ "reason": "borrowed", "by": by, "line": line, "depends_on_types": !surely })
        }
        Reason::AwaitingDrop => json!({ "reason": "awaiting_drop" }),
    }
}

fn answer(answer: Answer) -> &'static str {
    match answer {
        Answer::No => "no",
        Answer::DependsOnTypes => "depends_on_types",
        Answer::Yes => "yes",
    }
}
