//! Turns the drop lists of a machine into one function, at compile time.

use super::{DropFn, DropLists, Dropping, Layout, Lists, Plan, Tail};
use core::marker::PhantomData;

/// The most drops, and the most states, that a merged list has.
const MOST: usize = u32::BITS as usize;

/// One list that has that of each await point in it, in order. The last to drop comes first.
#[derive(Clone, Copy)]
struct Merged {
    /// A slot, and a bit for each state that drops it here.
    entries: [(u16, u32); MOST],
    length: usize,
}

impl Merged {
    const fn of(lists: &DropLists) -> Option<Self> {
        if lists.held.len() > MOST {
            return None;
        }
        let (mut merged, mut state) = (Self { entries: [(0, 0); MOST], length: 0 }, 1);
        while state < lists.held.len() {
            let (mut slots, mut next) = (lists.held[state], 0);
            while let [earlier @ .., slot] = slots {
                slots = earlier;
                if lists.destructor(*slot).is_none() {
                    continue;
                }
                while next < merged.length && merged.entries[next].0 != *slot {
                    next += 1;
                }
                if next == MOST {
                    return None;
                }
                if next == merged.length {
                    merged.length += 1;
                }
                merged.entries[next] = (*slot, merged.entries[next].1 | 1 << state);
                next += 1;
            }
            state += 1;
        }
        Some(merged)
    }
}

impl<P: Plan, L: Layout, Room> Lists<P, L, Room> {
    const MERGED: Option<Merged> = Merged::of(Self::LISTS);

    pub const DROPPING: Dropping = match Self::MERGED {
        Some(_) => Dropping::Merged(Self::cancel),
        None => Dropping::Listed(Self::LISTS),
    };

    /// The destructor, the offset and the states of an entry of the merged list.
    const fn entry(index: usize) -> Option<(DropFn, usize, u32)> {
        if let Some(merged) = Self::MERGED
            && index < merged.length
            && let (slot, states) = merged.entries[index]
            && let Some((drop, offset)) = Self::LISTS.destructor(slot)
        {
            return Some((drop, offset, states));
        }
        None
    }

    /// Each entry is a local, so that rustc runs the others if one panics.
    unsafe fn cancel(base: *mut u8, state: usize) {
        macro_rules! entries {
            () => {};
            ($index:literal $($younger:literal)*) => {
                if const { Self::entry($index).is_some() } {
                    let _entry = Entry::<P, L, Room, $index>(base, 1 << state, PhantomData);
                    entries!($($younger)*);
                }
            };
        }

        entries!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
    }
}

/// One entry of the merged list, for the machine at an address and the bit of its state.
struct Entry<P: Plan, L: Layout, Room, const INDEX: usize>(
    *mut u8,
    u32,
    PhantomData<fn(P, L, Room)>,
);

impl<P: Plan, L: Layout, Room, const INDEX: usize> Drop for Entry<P, L, Room, INDEX> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some((drop, offset, states)) = const { Lists::<P, L, Room>::entry(INDEX) }
            && states & self.1 != 0
        {
            // SAFETY: [plan] The slot is in the list of the machine's state, and has one entry for it.
            unsafe {
                let tail = Tail::new(self.0, size_of::<Room>(), const { P::OUTLINE.drops.len() });
                drop(self.0.add(offset), tail.flags());
            }
        }
    }
}
