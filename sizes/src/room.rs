//! Which value sets the size of a future, and what a change would save.
//!
//! rustc's future begins with a part that all states share: the captures, the tag, and each value that
//! is held in more than one state. The other values of each state follow, and overlap those of the
//! other states. So the size is that of the shared part and of the largest state.

use crate::report::{Advice, Change, Future, Value, Why};
use explicit_fsm_lowering::model::Reason;
use std::cmp::Reverse;

/// Advice is given if it saves this many bytes, and a tenth of the future.
const WORTHWHILE: u64 = 64;
/// An allocation must save more: this many bytes, and half of the future.
const WORTH_A_BOX: u64 = 1024;

/// The room of one value, through all the states that keep it.
#[derive(Clone)]
struct Room<'a> {
    value: &'a Value,
    bytes: u64,
    /// Each state that has it, with its number among the values there.
    uses: Vec<(usize, usize)>,
    /// Whether it is in the shared part however few states have it.
    is_fixed: bool,
}

impl Room<'_> {
    fn end(&self) -> u64 {
        self.value.offset + self.bytes
    }

    fn is_shared(&self) -> bool {
        self.is_fixed || self.uses.len() > 1
    }

    /// Only captures are in `Start`.
    fn is_capture(&self) -> bool {
        self.uses[0].0 == 0
    }
}

fn rooms(future: &Future) -> Vec<Room<'_>> {
    let mut rooms = Vec::<Room>::new();
    for (state, values) in future.states.iter().map(|state| &state.values).enumerate() {
        for (index, value) in values.iter().enumerate() {
            let is_same = |room: &&mut Room| {
                let other = room.value;
                (other.offset, &other.name, &other.ty) == (value.offset, &value.name, &value.ty)
                    && !matches!(value.why, Why::Awaited)
                    && (other.line == value.line || value.name.is_none() || room.is_capture())
            };
            match rooms.iter_mut().find(is_same) {
                Some(room) => room.uses.push((state, index)),
                None => {
                    let (bytes, uses) = (value.bytes, vec![(state, index)]);
                    rooms.push(Room { value, bytes, uses, is_fixed: state == 0 });
                }
            }
        }
    }
    rooms
}

/// The largest of the values that are shared, or are in the state that reaches furthest.
pub fn culprit(future: &Future) -> Option<(usize, usize)> {
    let rooms = rooms(future);
    let last = rooms.iter().filter(|room| !room.is_shared()).max_by_key(|room| room.end());
    let furthest = last.map(|room| room.uses[0].0);
    let is_there = |&(state, _): &(usize, usize)| Some(state) == furthest;
    let there: Vec<_> = rooms.iter().filter(|room| room.uses.iter().any(is_there)).collect();
    let counts = |room: &&Room| {
        let overlaps = |it: &&Room| it.value.offset < room.end() && room.value.offset < it.end();
        room.uses.iter().any(is_there) || !there.iter().any(overlaps)
    };
    let largest =
        rooms.iter().rev().filter(counts).max_by_key(|it| (it.bytes, !it.is_capture()))?;
    // The reason in `Start` says little, and a state that needs the value says the most.
    let uses = largest.uses.iter().rev().copied();
    uses.max_by_key(|&at| (at.0 > 0, idleness(future.value(at).1).is_none()))
}

/// `tag` is the offset of the future's tag, and `others` are the futures that its values refer to.
pub fn advice(future: &Future, tag: u64, pointer: u64, others: &[Future]) -> Vec<Advice> {
    let mut rooms = rooms(future);
    // rustc also shares a value of one state if it is alive together with a value of another.
    let shared_end =
        rooms.iter().filter(|room| room.is_shared()).map(Room::end).fold(tag, u64::max);
    for room in rooms.iter_mut().filter(|room| room.uses.len() == 1) {
        room.is_fixed |= room.value.offset < shared_end;
    }
    let before = size(&rooms, future);
    let mut all = Vec::new();
    for (index, room) in rooms.iter().enumerate() {
        let Some((change, value, changed)) = change(room, &rooms, future, pointer, others) else {
            continue;
        };
        let mut after = rooms.clone();
        after[index] = changed;
        let saves = before.saturating_sub(size(&after, future));
        let least = match change {
            Change::BoxFuture => WORTH_A_BOX.max(future.bytes / 2),
            _ => WORTHWHILE.max(future.bytes / 10),
        };
        if saves >= least {
            all.push(Advice { change, value, saves });
        }
    }
    all.sort_by_key(|advice| Reverse(advice.saves));
    all
}

/// The size that these rooms would have, without the tag, drop flags and padding.
fn size(rooms: &[Room], future: &Future) -> u64 {
    let (mut shared, mut own) = (0, vec![0; future.states.len()]);
    for room in rooms {
        match room.uses.first() {
            None => {}
            Some(_) if room.is_shared() => shared += room.bytes,
            Some(&(state, _)) => own[state] += room.bytes,
        }
    }
    shared + own.into_iter().max().unwrap_or(0)
}

/// What could be done about a room, the use of it to point at, and the room after that.
fn change<'a>(
    room: &Room<'a>,
    rooms: &[Room],
    future: &Future,
    pointer: u64,
    others: &[Future],
) -> Option<(Change, (usize, usize), Room<'a>)> {
    let Room { value, uses, .. } = room;
    let is_copy = |it: &&Room| {
        it.is_capture() != room.is_capture()
            && (&it.value.name, &it.value.ty) == (&value.name, &value.ty)
    };
    let copy = rooms.iter().find(is_copy);
    let shrunk = |by: u64| Room {
        bytes: room.bytes.saturating_sub(by.saturating_sub(pointer)),
        ..room.clone()
    };
    let is_argument = |room: &Room| matches!(room.value.why, Why::Argument);
    match value.why {
        Why::Argument => {
            let is_left = |&at: &(usize, usize)| matches!(future.value(at).1.why, Why::Argument);
            let is_unused = copy.is_none() && uses.len() > 1 && uses.iter().all(is_left);
            is_unused.then(|| (Change::BoxArgument, uses[0], shrunk(room.bytes)))
        }
        _ if room.is_capture() => None,
        _ if copy.is_some_and(is_argument) && future.states[uses[0].0].awaits.is_some() => {
            Some((Change::StoreOnce, uses[0], Room { uses: Vec::new(), ..room.clone() }))
        }
        Why::Awaited | Why::Macro => {
            let inside = value.inside.map(|id| others[id].shipped_bytes());
            let boxed = if matches!(value.why, Why::Awaited) { value.bytes } else { inside? };
            let has_others = future.states.len() > 2 && future.states[uses[0].0].awaits.is_some();
            has_others.then(|| (Change::BoxFuture, uses[0], shrunk(boxed)))
        }
        _ => {
            // Its scope can end only after the last state that needs it.
            let idle = |at: &(usize, usize)| idleness(future.value(*at).1);
            let needed = uses.iter().rposition(|at| idle(at).is_none()).map_or(0, |last| last + 1);
            let first = uses.get(needed).filter(|_| value.name.is_some())?;
            Some((idle(first)?, *first, Room { uses: uses[..needed].to_vec(), ..room.clone() }))
        }
    }
}

/// If a state has no need of a value, the change that takes it out.
fn idleness(value: &Value) -> Option<Change> {
    match &value.why {
        Why::Moved => Some(Change::EndScopeOfMoved),
        Why::Held(held) if held.reasons == [Reason::AwaitingDrop] && held.text.is_none() => {
            Some(Change::EndScope)
        }
        _ => None,
    }
}
