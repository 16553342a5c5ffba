//! The states of a future, each value with the reason why it takes room.

use super::pairs::{self, Role};
use super::{Joiner, settle};
use crate::report::{Place, State, Value, Why};
use crate::sources::Body;
use crate::types::{AWAITED, Coroutine, Slot};
use crate::{guards, names};
use explicit_fsm_lowering::model::{self, Machine, OnCancel};
use std::cmp::Reverse;

/// What the captures of a future are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Captures {
    /// Those of an async fn, which begins by moving each to a variable.
    MovedArguments,
    /// Those of a function that an attribute has made a block of. It may use them where they are.
    Arguments,
    /// Those of a block.
    Variables,
}

impl Joiner<'_> {
    /// Also gives the lowering its types, and settles in it what only they could tell.
    pub(super) fn states(
        &mut self,
        coroutine: &Coroutine,
        place: &Place,
        captures: Captures,
        mut source: Option<(&Body, &mut Machine)>,
    ) -> Vec<State> {
        let capture = if captures == Captures::Variables { Why::Captured } else { Why::Argument };
        let initial = || coroutine.captures.iter().map(|slot| (slot, capture.clone()));
        let mut states = vec![self.state("Start".to_owned(), place, None, initial().collect())];
        let in_use =
            if captures == Captures::MovedArguments { &[][..] } else { &coroutine.captures };

        let mut points: Vec<_> = coroutine.await_points.iter().collect();
        points.sort_by_key(|point| &point.place);
        let mut addressed = Vec::new();
        for (number, point) in points.iter().enumerate() {
            let is_flag = |slot: &Slot| slot.is_unnamed() && self.types[slot.ty].name == "bool";
            let slots: Vec<_> = point.slots.iter().filter(|slot| !is_flag(slot)).collect();
            let lowered = source.as_mut().filter(|_| point.place.file == place.file);
            let lowered = lowered.and_then(|(body, machine)| {
                Some((*body, pairs::state_of(number, &points, machine)?, machine))
            });
            let Some((body, index, machine)) = lowered else {
                let why = |slot: &Slot| match slot.name == AWAITED {
                    true => Why::Awaited,
                    false if slot.is_unnamed() => Why::Temporary,
                    false => Why::Unknown,
                };
                let values = slots.iter().map(|&slot| (slot, why(slot))).chain(initial()).collect();
                states.push(self.state(format!("Await{}", number + 1), &point.place, None, values));
                continue;
            };

            let roles = pairs::roles(&slots, in_use, &machine.states[index], body);
            let paired: Vec<_> = slots.iter().copied().chain(in_use).zip(roles).collect();
            let has_drop_flags = slots.len() < point.slots.len();
            addressed.extend(settle::state(
                &mut machine.states[index],
                &paired,
                has_drop_flags,
                coroutine,
                self.types,
            ));
            let (start, state) = (&machine.states[0], &machine.states[index]);
            let was_held =
                |slot: &Slot| start.held.iter().any(|it| pairs::is_named(it, &slot.name));
            let why = |&(slot, role): &(&Slot, Role)| match role {
                _ if slot.name == AWAITED => Why::Awaited,
                Role::Holds(held) => Why::Held(state.held[held].clone()),
                Role::Moved => Why::Moved,
                Role::Capture if captures == Captures::Variables && was_held(slot) => Why::Moved,
                Role::Capture => capture.clone(),
                Role::Temporary => Why::Temporary,
                Role::Macro => Why::Macro,
                Role::Unknown => Why::Unknown,
            };
            let values = paired.iter().map(|pair| (pair.0, why(pair)));
            let values = values.chain(initial().skip(in_use.len())).collect();
            states.push(self.state(state.name.clone(), &point.place, Some(state), values));
        }
        if let Some((_, machine)) = source {
            settle::machine(machine, addressed, coroutine, self.types);
        }
        states
    }

    fn state(
        &mut self,
        name: String,
        place: &Place,
        lowered: Option<&model::State>,
        slots: Vec<(&Slot, Why)>,
    ) -> State {
        // `match lock() { Ok(guard) => .. }` keeps the room of the result, but not the guard in it.
        let is_whole =
            |held: &model::Held| held.noun.is_some() && held.on_cancel == OnCancel::Dropped;
        let is_taken_apart = lowered.is_some_and(|state| !state.held.iter().any(is_whole));
        let value = |(slot, why): (&Slot, Why)| {
            let ty = names::short(&self.types[slot.ty].name, self.types);
            let is_emptied = slot.is_unnamed()
                && is_taken_apart
                && ["Result<", "Option<"].iter().any(|it| ty.starts_with(it));
            let has_value = match &why {
                Why::Moved | Why::Argument => false,
                Why::Held(held) => held.on_cancel != OnCancel::Nothing && !is_emptied,
                _ => !is_emptied,
            };
            Value {
                name: (slot.name != AWAITED && !slot.is_unnamed()).then(|| spelling(&slot.name)),
                ty,
                bytes: self.types[slot.ty].bytes,
                offset: slot.offset,
                line: match &why {
                    Why::Awaited => place.line,
                    Why::Held(held) => held.extent.start.0,
                    _ => slot.line.unwrap_or(place.line),
                },
                why,
                inside: self.inside(slot.ty),
                guard: guards::owned_by(slot.ty, self.guards, self.types).filter(|_| has_value),
            }
        };
        let mut values: Vec<_> = slots.into_iter().map(value).collect();
        values.sort_by_key(|value| Reverse(value.bytes));
        let awaits = lowered.and_then(|state| Some(state.awaits.as_ref()?.text.clone()));
        State { name, place: place.clone(), awaits, values }
    }
}

/// rustc calls a capture of `&a.b` `_ref__a__b`.
fn spelling(name: &str) -> String {
    name.strip_prefix("_ref__").map_or(name.to_owned(), |it| format!("&{}", it.replace("__", ".")))
}
