//! Pairs the await points and slots of rustc's future with the states and held values of the lowering.

use crate::sources::Body;
use crate::types::{AWAITED, AwaitPoint, Coroutine, Slot};
use explicit_fsm_lowering::model::{Held, Machine, Reason, State};

/// What a slot is to the lowering.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The room of the held value with this number.
    Holds(usize),
    /// The room of a variable that is no longer held. The lowering holds each variable in scope that
    /// may have a value, so it has been moved.
    Moved,
    /// A capture that is no variable of the lowering.
    Capture,
    Temporary,
    /// A variable that a macro declares.
    Macro,
    Unknown,
}

/// The state for one of rustc's await points, which are in the order of their lines.
pub fn state_of(number: usize, points: &[&AwaitPoint], machine: &Machine) -> Option<usize> {
    let line = points[number].place.line;
    let is_here = |point: &&&AwaitPoint| point.place.line == line;
    let waiting = machine.states.iter().enumerate();
    let waiting =
        waiting.filter_map(|(index, state)| Some((index, state.line, state.awaits.as_ref()?)));
    let here: Vec<_> = waiting.clone().filter(|(_, own, _)| *own == line).collect();
    if here.len() == points.iter().filter(is_here).count() {
        return Some(here[points[..number].iter().filter(is_here).count()].0);
    }
    // A macro call that is one state to the lowering may have any number of awaits.
    let mut calls = waiting.filter(|(_, _, awaited)| awaited.compiler_made);
    let call = calls.find(|(_, _, it)| (it.extent.start.0..=it.extent.end.0).contains(&line));
    call.map(|(index, ..)| index)
}

/// The roles of a state's `slots`, and then of those `captures` that the body may use where they are.
pub fn roles(slots: &[&Slot], captures: &[Slot], state: &State, body: &Body) -> Vec<Role> {
    // A capture is declared outside, so its line says nothing.
    let lined = slots.iter().map(|slot| (*slot, slot.line.filter(|_| slot.name != "__self")));
    let all: Vec<_> = lined.chain(captures.iter().map(|slot| (slot, None))).collect();
    let role =
        |at: usize| if at < slots.len() { unpaired(slots[at], state, body) } else { Role::Capture };
    let mut roles: Vec<_> = (0..all.len()).map(role).collect();
    let free = |roles: &[Role]| {
        Vec::from_iter((0..state.held.len()).rev().filter(|&it| !roles.contains(&Role::Holds(it))))
    };
    for (at, (slot, line)) in all.iter().enumerate() {
        let is_same = |held: &Held| match slot.name.as_str() {
            AWAITED => held.reasons.contains(&Reason::Awaited),
            name => is_named(held, name) && line.is_none_or(|line| line == held.extent.start.0),
        };
        let found = free(&roles).into_iter().find(|&held| is_same(&state.held[held]));
        roles[at] = found.map_or(roles[at], Role::Holds);
    }
    // Temporaries have nothing in common to go by, so only a lone one is paired.
    let mut temporaries = free(&roles);
    temporaries.retain(|&held| state.held[held].noun.is_some());
    let unnamed: Vec<_> = (0..roles.len()).filter(|&at| roles[at] == Role::Temporary).collect();
    if let ([held], [at], None) = (&temporaries[..], &unnamed[..], macro_call(state)) {
        roles[*at] = Role::Holds(*held);
    }
    roles
}

/// How well a lowering fits a future, for telling the blocks on one line apart.
pub fn fit(machine: &Machine, coroutine: &Coroutine) -> (bool, isize) {
    let waiting = machine.states.iter().filter(|state| state.awaits.is_some());
    let declared = waiting.clone().flat_map(|state| &state.held).filter(|it| it.text.is_none());
    let has = |held: &Held| coroutine.variables.iter().any(|(name, _)| is_named(held, name));
    let shared = declared.map(|held| if has(held) { 1 } else { -1 }).sum();
    (waiting.count() == coroutine.await_points.len(), shared)
}

/// Whether rustc has this name for a held value. `#[async_trait]` renames `self`.
pub fn is_named(held: &Held, name: &str) -> bool {
    match (held.noun, held.label.as_deref()) {
        (Some("iterator"), _) => name == "iter",
        (None, Some("self")) => name == "self" || name == "__self",
        (None, Some(label)) => held.text.is_none() && label.trim_start_matches("r#") == name,
        _ => false,
    }
}

/// The first line of the macro call that a state awaits, if the lowering cannot open it.
pub fn macro_call(state: &State) -> Option<usize> {
    state.awaits.as_ref().filter(|awaited| awaited.compiler_made).map(|call| call.extent.start.0)
}

fn unpaired(slot: &Slot, state: &State, body: &Body) -> Role {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let is_written = |line| body.text(line).split(|c| !is_in_word(c)).any(|it| it == slot.name);
    match slot.line {
        _ if slot.is_unnamed() => Role::Temporary,
        None => Role::Unknown,
        Some(line) if is_written(line) && macro_call(state).is_none_or(|call| line < call) => {
            Role::Moved
        }
        Some(_) => Role::Macro,
    }
}
