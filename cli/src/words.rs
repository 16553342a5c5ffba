//! What the views say about a machine, so that they all say it alike.

use explicit_fsm_lowering::model::{Answer, Awaited, Edge, Held, Machine, OnCancel, Reason, State};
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

/// Why a value is held, a line at a time.
pub fn why(held: &Held) -> Vec<String> {
    let made_by = (held.text.as_ref())
        .filter(|_| !held.reasons.contains(&Reason::Awaited))
        .map(|text| format!("the value of `{}`", quoted(text)));
    let reasons = held.reasons.iter().map(|reason| match reason {
        Reason::Awaited => "being awaited".to_owned(),
        Reason::UsedLater => "used later".to_owned(),
        Reason::Borrowed { by, line, surely } => {
            let hedge = if *surely { "" } else { "maybe " };
            format!("{hedge}borrowed by `{}` on line {line}", quoted(by))
        }
        Reason::AwaitingDrop => "waiting to be dropped".to_owned(),
    });
    let room = match held.takes_room {
        Answer::Yes => None,
        Answer::DependsOnTypes => Some("(its type decides if it takes room)".to_owned()),
        Answer::No => Some("(takes no room)".to_owned()),
    };
    made_by.into_iter().chain(reasons).chain(room).collect()
}

/// The values that cancellation drops, in order.
pub fn dropped(state: &State) -> impl Iterator<Item = &Held> {
    state.held.iter().filter(|held| held.on_cancel != OnCancel::Nothing)
}

/// For each held value, its turn in cancellation, or nothing if it has none.
pub fn drops(state: &State) -> Vec<String> {
    let mut turn = 0;
    let drop = |held: &Held| {
        let (before, after) = match held.on_cancel {
            OnCancel::Nothing => return String::new(),
            OnCancel::Dropped => ("", ""),
            OnCancel::DroppedUnlessMoved => ("", ", unless moved"),
            OnCancel::RestDropped => ("the rest of ", ""),
        };
        turn += 1;
        format!("{turn}. {before}{}{after}", held.name)
    };
    state.held.iter().map(drop).collect()
}

/// Whether the machine needs `Pin`.
pub fn pinning(machine: &Machine) -> String {
    let borrowed = |sure: bool| {
        let is_borrow =
            |reason: &Reason| matches!(reason, Reason::Borrowed { surely, .. } if *surely == sure);
        let mut names = Vec::new();
        for held in machine.states.iter().flat_map(|state| &state.held) {
            let name = format!("`{}`", held.name);
            if held.reasons.iter().any(is_borrow) && !names.contains(&name) {
                names.push(name);
            }
        }
        names.join(", ")
    };
    match machine.borrows_itself {
        Answer::Yes => format!("It borrows from itself ({}), so it needs Pin.", borrowed(true)),
        Answer::DependsOnTypes => format!(
            "Whether it borrows from itself, and so needs Pin, depends on types ({}).",
            borrowed(false)
        ),
        Answer::No if machine.states.iter().any(|state| state.awaits.is_some()) => {
            "It does not borrow from itself. It needs Pin only if a future that it awaits does."
                .to_owned()
        }
        Answer::No => "It does not borrow from itself, and never waits.".to_owned(),
    }
}

/// What the hedges in the table mean, if it has any.
pub fn hedges(machine: &Machine) -> Option<&'static str> {
    let mut reasons = machine.states.iter().flat_map(|s| &s.held).flat_map(|held| &held.reasons);
    reasons.any(|reason| matches!(reason, Reason::Borrowed { surely: false, .. })).then_some(
        "\"maybe\": types decide whether that is a borrow, and whether it lasts so long.",
    )
}
