//! Drops what a machine holds at an await point.
//!
//! A debug build walks the drop list of the state, which is quick to compile. An optimised build
//! merges the lists of all states into one function, and so needs no table.

use super::{DropFn, Flags, Layout, Place, Plan, Tail};
use core::marker::PhantomData;

/// Drops what the machine at an address holds in a state.
#[derive(Clone, Copy)]
pub(crate) enum Dropping {
    Listed(&'static DropLists),
    #[cfg(not(debug_assertions))]
    Merged(unsafe fn(*mut u8, usize)),
}

impl Dropping {
    /// # Safety
    /// [owned] The machine at `base` is in `state`, and is not used in that state again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn cancel(self, base: *mut u8, state: usize) {
        match self {
            Self::Listed(lists) => lists.cancel(base, state),
            #[cfg(not(debug_assertions))]
            Self::Merged(cancel) => cancel(base, state),
        }
    }
}

pub(crate) struct DropLists {
    /// See [`Outline::drops`](super::Outline::drops).
    pub(super) held: &'static [&'static [u16]],
    places: &'static [Place],
    drops: &'static [Option<DropFn>],
    size: usize,
}

impl DropLists {
    /// How to drop a slot, and its offset, if there is anything to drop.
    pub(super) const fn destructor(&self, slot: u16) -> Option<(DropFn, usize)> {
        match (self.drops[slot as usize], self.places[slot as usize]) {
            (Some(drop), Place { offset, on_stack: false, .. }) => Some((drop, offset)),
            _ => None,
        }
    }

    #[cold]
    unsafe fn cancel(&self, base: *mut u8, state: usize) {
        let flags = Tail::new(base, self.size, self.held.len()).flags();
        Remaining { slots: self.held[state], lists: self, base, flags }.run();
    }
}

/// Slots that are yet to be dropped. If one destructor panics, the others still run.
struct Remaining<'a> {
    slots: &'static [u16],
    lists: &'a DropLists,
    base: *mut u8,
    flags: Flags,
}

impl Remaining<'_> {
    fn run(&mut self) {
        while let [slot, later @ ..] = self.slots {
            self.slots = later;
            if let Some((drop, offset)) = self.lists.destructor(*slot) {
                // SAFETY: [plan] The state owns this slot, which has just left the list.
                unsafe { drop(self.base.add(offset), self.flags) };
            }
        }
    }
}

impl Drop for Remaining<'_> {
    fn drop(&mut self) {
        self.run();
    }
}

/// The drop lists of a plan and a layout, in a machine as large as `Room`.
pub(crate) struct Lists<P, L, Room>(PhantomData<fn(P, L, Room)>);

impl<P: Plan, L: Layout, Room> Lists<P, L, Room> {
    pub(super) const LISTS: &'static DropLists = &DropLists {
        held: P::OUTLINE.drops,
        places: L::PLACES,
        drops: L::DROPS,
        size: size_of::<Room>(),
    };

    #[cfg(debug_assertions)]
    pub const DROPPING: Dropping = Dropping::Listed(Self::LISTS);
}
