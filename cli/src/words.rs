//! What the views say about a machine, so that they all say it alike.

use explicit_fsm_lowering::model::{
    Answer, Awaited, Edge, Held, Machine, OnCancel, Reason, State, Stored,
};
use explicit_fsm_source::table::COMPILER_MADE;
use explicit_fsm_source::{Function, Source, year};

/// The most characters of source that a cell or a label quotes.
const QUOTED: usize = 40;

/// Source text, cut short and with its control characters spelt out.
pub fn quoted(text: &str) -> String {
    let kept = if text.chars().count() > QUOTED { QUOTED - 1 } else { QUOTED };
    let spelt = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    let cut = (kept < QUOTED).then(|| "…".to_owned());
    text.chars().take(kept).map(spelt).chain(cut).collect()
}

pub fn title(source: &Source, function: &Function) -> String {
    format!("{} ({})", function.name, origin(source, function))
}

pub fn origin(source: &Source, function: &Function) -> String {
    format!("{}:{}, edition {}", source.path.display(), function.line, year(source.edition))
}

/// What a state awaits, a line at a time.
pub fn awaits(awaited: &Awaited) -> Vec<String> {
    let label = awaited.compiler_made.then(|| COMPILER_MADE.to_owned());
    [quoted(&awaited.text)].into_iter().chain(label).collect()
}

/// The lines in a state's box, under its name.
pub fn caption(state: &State) -> Vec<String> {
    let Some(awaited) = &state.awaits else { return Vec::new() };
    let label = awaited.compiler_made.then(|| COMPILER_MADE.to_owned());
    [format!("line {}", state.line)].into_iter().chain(label).collect()
}

pub fn conditions(edge: &Edge) -> Vec<String> {
    edge.conditions.iter().map(|condition| quoted(condition)).collect()
}

/// What a table says of a held value.
pub struct Row {
    /// Its label, with a line where that is needed to tell it from another.
    pub name: String,
    /// That name, with its type and size where they are known.
    pub label: String,
    /// Why it is held, a line at a time.
    pub why: Vec<String>,
    /// Its turn in cancellation, or nothing if it has none.
    pub drop: String,
    /// How many values cancellation has dropped once it is past this one.
    pub turn: usize,
}

/// The held values that stand for something in the source.
pub fn shown(state: &State) -> impl Iterator<Item = &Held> {
    state.held.iter().filter(|held| held.label.is_some())
}

/// Those that cancellation drops, in order.
pub fn dropped(state: &State) -> impl Iterator<Item = &Held> {
    shown(state).filter(|held| held.on_cancel != OnCancel::Nothing)
}

pub fn rows(state: &State) -> Vec<Row> {
    let mut turn = 0;
    let row = |held: &Held| {
        let mut label = quoted(held.label.as_deref().unwrap_or_default());
        let name = held.noun.map_or(label.clone(), |noun| format!("the {noun}"));
        if shown(state).filter(|other| other.label == held.label && other.noun == held.noun).count()
            > 1
        {
            label += &format!(" (line {})", held.extent.start.0);
        }
        if held.stored.is_none() && held.takes_room == Answer::No {
            label += " (takes no room)";
        }
        let stored = held.stored.as_ref().map(|Stored { ty, bytes }| format!(": {ty}, {bytes} B"));
        turn += usize::from(held.on_cancel != OnCancel::Nothing);
        let drop = match held.on_cancel {
            OnCancel::Nothing => String::new(),
            OnCancel::Dropped => format!("{turn}. {name}"),
            OnCancel::DroppedUnlessMoved => format!("{turn}. {name}, unless moved"),
            OnCancel::RestDropped => format!("{turn}. the rest of {name}"),
        };
        let typed = label.clone() + &stored.unwrap_or_default();
        Row { name: label, label: typed, why: why(held), drop, turn }
    };
    shown(state).map(row).collect()
}

/// Why a value is held, a line at a time. A use that may be a borrow is named only for want of more.
pub fn why(held: &Held) -> Vec<String> {
    let reasons = held.reasons.iter().filter_map(|reason| match reason {
        Reason::Awaited => Some("being awaited".to_owned()),
        Reason::UsedLater => Some("used later".to_owned()),
        Reason::Borrowed { by, line, surely: true } => {
            Some(format!("borrowed by `{}` on line {line}", quoted(by)))
        }
        Reason::Borrowed { by, line, .. } => {
            (held.reasons.len() == 1).then(|| format!("used by `{}` on line {line}", quoted(by)))
        }
        Reason::AwaitingDrop => Some("waiting to be dropped".to_owned()),
    });
    let mut lines: Vec<_> = reasons.collect();
    if let Some((noun, first)) = held.noun.zip(lines.first_mut()) {
        *first = format!("{noun}, {first}");
    }
    lines
}

/// Whether the machine needs `Pin`.
pub fn pinning(machine: &Machine) -> String {
    let labels: Vec<_> =
        machine.pointed_at.iter().map(|name| format!("`{}`", quoted(name))).collect();
    let about = if labels.is_empty() { String::new() } else { format!(" ({})", labels.join(", ")) };
    match machine.borrows_itself {
        Answer::Yes => format!("It borrows from itself{about}, so it needs Pin."),
        Answer::DependsOnTypes => {
            format!("Whether it points into itself, and so needs Pin, depends on types{about}.")
        }
        Answer::No if machine.states.iter().any(|state| state.awaits.is_some()) => {
            "It does not borrow from itself. It needs Pin only if a future that it awaits does."
                .to_owned()
        }
        Answer::No if machine.may_lack_edges || machine.cfg.iter().any(|(_, shown)| !shown) => {
            "The code that is shown has no await of its own.".to_owned()
        }
        Answer::No => "It does not borrow from itself, and never waits.".to_owned(),
    }
}
