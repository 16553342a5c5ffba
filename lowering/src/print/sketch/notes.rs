//! The comment of a variant: what borrows what, and what its fields leave unsaid.

use super::Draft;
use crate::ir::graph::text::text;
use crate::ir::graph::{Evidence, Origin};
use crate::ir::ids::{StateId, Table, VarId};
use crate::ir::model::OnCancel;
use proc_macro2::Ident;

/// The most characters of an expression that a comment quotes.
const QUOTED: usize = 36;

/// `a`, `b` and `c`
pub fn listed(names: &[String]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
    match quoted.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}

/// The end of an expression, which names the call that makes its value.
fn ending(text: &str) -> String {
    let text: String = text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
    match text.chars().count().checked_sub(QUOTED) {
        Some(beyond @ 1..) => format!("…{}", text.chars().skip(beyond + 1).collect::<String>()),
        _ => text,
    }
}

pub fn notes(draft: &Draft, id: StateId, names: &Table<VarId, Ident>) -> Vec<String> {
    let (state, fields) =
        (&draft.graph.states[id], draft.fields[id].as_deref().unwrap_or_default());
    let mut notes = Vec::new();
    if id != StateId::START && state.awaits.is_none() {
        notes.push("Paths meet here, and nothing waits.".to_owned());
    }
    // Each group has the words before and after its names.
    let mut groups: Vec<((String, &str), Vec<String>)> = Vec::new();
    let mut add = |before: String, name: String, after: &'static str| {
        let key = (before, after);
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, names)) if names.contains(&name) => {}
            Some((_, names)) => names.push(name),
            None => groups.push((key, vec![name])),
        }
    };
    let held = || state.held.iter().filter(|held| !held.is_gone());
    for held in held().filter(|held| fields.contains(&held.value)) {
        let Some(loan) = held.loans.iter().max_by_key(|loan| loan.evidence) else { continue };
        let (holder, name) = (draft.aliases[loan.holder], names[held.value].to_string());
        let verb = if loan.evidence == Evidence::Mentioned { "may borrow" } else { "borrows" };
        match holder == held.value {
            true => add("The unfinished expression borrows ".to_owned(), name, ""),
            false => add(format!("`{}` {verb} ", names[holder]), name, ""),
        }
    }
    for held in held().filter(|_| state.awaits.is_some()) {
        let value = &draft.graph.values[held.value];
        let name = match text(value.span) {
            _ if fields.contains(&held.value) => names[held.value].to_string(),
            Some(text) if value.origin == Origin::Implicit => ending(&text),
            _ => continue,
        };
        match (held.on_cancel, value.origin == Origin::Implicit) {
            (OnCancel::Nothing, _) | (OnCancel::Dropped, false) => {}
            (OnCancel::DroppedUnlessMoved, false) => {
                add(String::new(), name, " may have been moved")
            }
            (OnCancel::RestDropped, false) => {
                add("Parts of ".to_owned(), name, " may have been moved")
            }
            (_, true) => add("It also holds ".to_owned(), name, ", unless moved"),
        }
    }
    let sentence = |((before, after), names): ((String, &str), Vec<String>)| {
        format!("{before}{}{after}.", listed(&names))
    };
    notes.extend(groups.into_iter().map(sentence));
    notes
}
