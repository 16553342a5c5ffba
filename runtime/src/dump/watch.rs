//! Notes which machines a poll leaves parked, whatever futures lie between them.

use crate::expansion::{Description, Lowered};
use crate::inspect::{Backtrace, Frame};
use crate::state::number_of_state;
use core::cell::RefCell;
use core::mem::{ManuallyDrop, replace};
use core::pin::Pin;
use core::task::{Context, Poll};
use std::collections::BTreeMap;
use std::vec::Vec;

/// A machine's address and size. One that lies at the start of another is smaller.
type Identity = (usize, usize);

/// The machines that one future has polled and left pending.
#[derive(Clone, Default)]
pub(crate) struct Parked {
    /// Each with its turn, which orders them as they were polled.
    machines: BTreeMap<Identity, (usize, ParkedMachine)>,
    turns: usize,
}

#[derive(Clone)]
struct ParkedMachine {
    describe: fn() -> Description,
    state: usize,
    inside: Parked,
}

std::thread_local! {
    /// Belongs to the innermost future that is watched. It is empty between polls, and having no
    /// destructor, it can still be read while the thread ends.
    static WATCHED: RefCell<ManuallyDrop<Option<Parked>>> =
        const { RefCell::new(ManuallyDrop::new(None)) };
}

/// Whether this thread is in the poll of a watched future.
#[inline]
pub(crate) fn is_watching() -> bool {
    WATCHED.with_borrow(|parked| parked.is_some())
}

fn update(change: impl FnOnce(&mut Parked)) {
    WATCHED.with_borrow_mut(|parked| parked.as_mut().map(change));
}

/// Runs `poll`, and returns with its result the machines that it left parked.
pub(crate) fn watch<R>(poll: impl FnOnce() -> R) -> (R, Parked) {
    fn swap(parked: Option<Parked>) -> Option<Parked> {
        WATCHED.with_borrow_mut(|current| replace(&mut **current, parked))
    }

    struct Outer(Option<Parked>);

    impl Drop for Outer {
        fn drop(&mut self) {
            swap(self.0.take());
        }
    }

    let _outer = Outer(swap(Some(Parked::default())));
    (poll(), swap(None).unwrap_or_default())
}

/// Polls a machine as `poll_observed` does, and tells the future that is watched where it parks.
#[cold]
pub(crate) fn poll_watched<M: Lowered>(
    mut machine: Pin<&mut M>,
    context: &mut Context<'_>,
    observer: &mut dyn FnMut(usize),
) -> Poll<M::Output> {
    let (poll, inside) = watch(|| {
        machine.as_mut().poll_observed(context, &mut |state| {
            // What an earlier await point left pending is no longer waited for.
            update(|parked| parked.machines.clear());
            observer(state);
        })
    });
    if poll.is_pending() {
        let state = number_of_state(&*machine);
        let parked = ParkedMachine { describe: M::describe, state, inside };
        update(|all| all.add(identity(&*machine), parked));
    } else {
        forget_machine(&*machine);
    }
    poll
}

/// Takes back what was noted of a machine that has ended or is dropped.
#[inline]
pub(crate) fn forget_machine<M>(machine: &M) {
    update(|parked| drop(parked.machines.remove(&identity(machine))));
}

fn identity<M>(machine: &M) -> Identity {
    (core::ptr::from_ref(machine).addr(), size_of::<M>())
}

impl Parked {
    fn add(&mut self, identity: Identity, machine: ParkedMachine) {
        self.turns += 1;
        self.machines.insert(identity, (self.turns, machine));
    }

    fn in_turn(&self) -> impl Iterator<Item = (Identity, &ParkedMachine)> {
        let mut machines = Vec::from_iter(&self.machines);
        machines.sort_unstable_by_key(|(_, (turn, _))| *turn);
        machines.into_iter().map(|(identity, (_, machine))| (*identity, machine))
    }

    /// Tells the enclosing watched future too, if there is one.
    pub(crate) fn pass_outwards(&self) {
        update(|outer| self.in_turn().for_each(|(at, machine)| outer.add(at, machine.clone())));
    }

    pub(crate) fn backtrace(&self) -> Backtrace {
        let mut backtrace = Backtrace::default();
        self.push_frames(&mut backtrace.frames, 0);
        backtrace
    }

    fn push_frames(&self, frames: &mut Vec<Frame>, depth: usize) {
        for (_, machine) in self.in_turn() {
            frames.push(Frame::new(&(machine.describe)(), machine.state, depth));
            machine.inside.push_frames(frames, depth + 1);
        }
    }
}
