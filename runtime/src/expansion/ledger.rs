//! What a debug build checks as it runs: that each slot is full when it is read or dropped, that no
//! two full slots share bytes, and that a state drops exactly what is full, youngest first.
//!
//! The ledger lies on the stack of `poll`, so a machine has one size in every build. A poll fills it
//! in from the tables of the state that it starts in, and compares it with those of each state that
//! it arrives at. Once a check has failed nothing more is dropped.

use super::{Tables, Tail};
#[cfg(debug_assertions)]
pub use checking::*;
#[cfg(not(debug_assertions))]
pub use trusting::*;

/// Room for the ledger of one poll.
pub trait Pages {
    const BLANK: Self;

    /// # Safety
    /// [storage] The pages stay where they are while the ledger is used.
    unsafe fn open(&mut self, tables: &'static Tables, tail: Tail) -> Ledger;
}

#[cfg(not(debug_assertions))]
mod trusting {
    use super::{Pages, Tables, Tail};

    pub struct PagesFor<const SLOTS: usize>;

    impl<const SLOTS: usize> Pages for PagesFor<SLOTS> {
        const BLANK: Self = Self;

        #[inline(always)]
        unsafe fn open(&mut self, _: &'static Tables, _: Tail) -> Ledger {
            Ledger
        }
    }

    #[derive(Clone, Copy)]
    pub struct Ledger;

    macro_rules! nothing {
        ($($name:ident)*) => {
            $(#[inline(always)] pub unsafe fn $name(self, _: usize) {})*
        };
    }

    impl Ledger {
        pub const NONE: Self = Self;

        nothing!(guard own fill read leave follow_flag hand_on share arrive);

        #[inline(always)]
        pub unsafe fn finish(self) {}

        #[inline(always)]
        pub unsafe fn move_on(self, _: bool) {}

        #[inline(always)]
        pub unsafe fn may_drop(self, _: usize) -> bool {
            true
        }

        #[inline(always)]
        pub unsafe fn has_failed(self) -> bool {
            false
        }

        #[inline(always)]
        pub unsafe fn require(self, _: usize, _: bool, _: &str) {}
    }
}

#[cfg(debug_assertions)]
mod checking {
    use super::{Pages, Tables, Tail};
    use crate::expansion::{Flags, Outline, Place};
    use core::cell::Cell;
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

    /// What the checks need to know of a slot's type.
    #[derive(Clone, Copy)]
    pub struct Contents {
        pub size: usize,
        pub needs_drop: bool,
        pub flag: Option<usize>,
    }

    #[derive(Clone, Copy, PartialEq, Eq)]
    enum Status {
        /// It was never filled, or another slot has used its bytes since.
        Empty,
        Full,
        /// Its value has gone, and its bytes are as they were.
        Left,
        /// Its drop flag knows.
        ByFlag,
    }

    /// A closure that a macro made may read a slot on another thread.
    struct SharedStatus(AtomicU8);

    impl SharedStatus {
        fn get(&self) -> Status {
            let all = [Status::Empty, Status::Full, Status::Left, Status::ByFlag];
            all[usize::from(self.0.load(Relaxed))]
        }

        fn set(&self, status: Status) {
            self.0.store(status as u8, Relaxed);
        }
    }

    struct Entry {
        status: SharedStatus,
        /// When its guard was made.
        age: Cell<usize>,
    }

    pub struct PagesFor<const SLOTS: usize>([Entry; SLOTS], Option<Book<'static>>);

    impl<const SLOTS: usize> Pages for PagesFor<SLOTS> {
        const BLANK: Self = Self(
            [const {
                Entry {
                    status: SharedStatus(AtomicU8::new(Status::Empty as u8)),
                    age: Cell::new(0),
                }
            }; _],
            None,
        );

        unsafe fn open(&mut self, tables: &'static Tables, tail: Tail) -> Ledger {
            let entries = &raw const self.0;
            Ledger(self.1.insert(Book::open(&*entries, tables, tail)))
        }
    }

    struct Book<'a> {
        entries: &'a [Entry],
        places: &'static [Place],
        contents: &'static [Contents],
        outline: &'static Outline,
        flags: Flags,
        clock: Cell<usize>,
        /// Whether the step has said where it leads, and is only returning.
        moves_on: Cell<bool>,
        has_failed: Cell<bool>,
    }

    impl<'a> Book<'a> {
        /// The book of a machine whose poll begins.
        fn open(entries: &'a [Entry], tables: &Tables, tail: Tail) -> Self {
            let Tables { places, contents, outline, .. } = *tables;
            let (flags, state) = (tail.flags(), tail.state());
            for &slot in outline.states[state].kept {
                entries[usize::from(slot)].status.set(Status::Left);
            }
            for (entry, contents) in entries.iter().zip(contents) {
                if state != 0 && contents.needs_drop && contents.flag.is_some() {
                    entry.status.set(Status::ByFlag);
                }
            }
            for &slot in outline.drops[state] {
                let status = &entries[usize::from(slot)].status;
                if status.get() != Status::ByFlag {
                    status.set(Status::Full);
                }
            }
            // A value that has no room in this state may have been overwritten in an earlier poll.
            for slot in outline.states[state].idle.iter().map(|&slot| usize::from(slot)) {
                if !places[slot].lingers && !contents[slot].needs_drop {
                    entries[slot].status.set(Status::Empty);
                }
            }
            let (clock, moves_on, has_failed) = (Cell::new(0), Cell::new(false), Cell::new(false));
            Self { entries, places, contents, outline, flags, clock, moves_on, has_failed }
        }

        /// Whether a slot has a value that is yet to be dropped.
        fn holds(&self, slot: usize) -> bool {
            match (self.entries[slot].status.get(), self.contents[slot]) {
                (Status::Full, contents) => contents.needs_drop,
                // SAFETY: [plan] The layout names only flags that the machine has.
                (Status::ByFlag, Contents { flag: Some(flag), .. }) => unsafe {
                    self.flags.get(flag)
                },
                _ => false,
            }
        }

        fn overlap(&self, a: usize, b: usize) -> bool {
            let end = |slot: usize| self.places[slot].offset + self.contents[slot].size;
            let start = self.places[a].offset.max(self.places[b].offset);
            self.places[a].on_stack == self.places[b].on_stack && start < end(a).min(end(b))
        }

        fn set(&self, slot: usize, status: Status) {
            if self.entries[slot].status.get() != Status::ByFlag {
                self.entries[slot].status.set(status);
            }
        }

        fn check(&self, slot: usize, holds: bool, complaint: &str) {
            if !holds && !self.has_failed.replace(true) {
                let (name, function) = (self.outline.slots[slot], self.outline.function);
                panic!("explicit_fsm has a bug: in `{function}`, the slot of `{name}` {complaint}");
            }
        }
    }

    /// The book of the poll that is running. The future that rustc makes of a macro call outlives
    /// the poll, and has none.
    ///
    /// Its methods share one invariant. [storage] The book is still there.
    #[derive(Clone, Copy)]
    pub struct Ledger(*const Book<'static>);

    impl Ledger {
        pub const NONE: Self = Self(core::ptr::null());

        unsafe fn with(self, note: impl FnOnce(&Book<'_>)) {
            self.0.as_ref().map(note);
        }

        pub unsafe fn require(self, slot: usize, holds: bool, complaint: &str) {
            self.with(|book| book.check(slot, holds, complaint));
        }

        /// The slot gets a guard, or an awaited future.
        pub unsafe fn guard(self, slot: usize) {
            self.with(|book| {
                book.clock.set(book.clock.get() + 1);
                book.entries[slot].age.set(book.clock.get());
            });
        }

        /// A guard that will drop the slot's value takes it over.
        pub unsafe fn own(self, slot: usize) {
            self.with(|book| {
                let holds = book.holds(slot) || !book.contents[slot].needs_drop;
                book.check(slot, holds, "is taken over while empty");
            });
        }

        pub unsafe fn fill(self, slot: usize) {
            self.with(|book| {
                book.check(slot, !book.holds(slot), "is filled while full");
                for other in (0..book.entries.len()).filter(|&other| book.overlap(slot, other)) {
                    book.check(other, !book.holds(other), "is overwritten by another");
                    book.set(other, Status::Empty);
                }
                book.set(slot, Status::Full);
            });
        }

        pub unsafe fn read(self, slot: usize) {
            self.with(|book| {
                let is_there = match book.contents[slot].needs_drop {
                    true => book.holds(slot),
                    false => book.entries[slot].status.get() != Status::Empty,
                };
                book.check(slot, is_there, "is read while empty");
            });
        }

        /// The value is moved out, or copied at its last use.
        pub unsafe fn leave(self, slot: usize) {
            self.read(slot);
            self.with(|book| book.set(slot, Status::Left));
        }

        /// Whether a destructor may run on the slot, which is empty from then on. A drop flag has
        /// been consulted and cleared by now.
        pub unsafe fn may_drop(self, slot: usize) -> bool {
            self.0.as_ref().is_none_or(|book| {
                let status = book.entries[slot].status.get();
                let is_there = matches!(status, Status::Full | Status::ByFlag);
                book.check(slot, is_there, "is dropped while empty");
                book.check(slot, !book.moves_on.get(), "is dropped on the way to another state");
                book.set(slot, Status::Left);
                !book.has_failed.get()
            })
        }

        pub unsafe fn move_on(self, moves_on: bool) {
            self.with(|book| book.moves_on.set(moves_on));
        }

        pub unsafe fn follow_flag(self, slot: usize) {
            self.with(|book| {
                if book.contents[slot].needs_drop {
                    book.entries[slot].status.set(Status::ByFlag);
                }
            });
        }

        /// A guard without a drop flag takes the value over.
        pub unsafe fn hand_on(self, slot: usize) {
            self.with(|book| {
                if book.holds(slot) {
                    book.entries[slot].status.set(Status::Full);
                }
            });
        }

        /// Code without a ledger may fill the slot.
        pub unsafe fn share(self, slot: usize) {
            self.with(|book| {
                if !book.contents[slot].needs_drop {
                    book.set(slot, Status::Full);
                }
            });
        }

        pub unsafe fn arrive(self, state: usize) {
            self.with(|book| {
                let listed = book.outline.drops[state];
                for slot in 0..book.entries.len() {
                    let times = listed.iter().filter(|&&each| usize::from(each) == slot).count();
                    let is_unsure = book.entries[slot].status.get() == Status::ByFlag
                        || !book.contents[slot].needs_drop;
                    let agrees =
                        if book.holds(slot) { times == 1 } else { times == 0 || is_unsure };
                    book.check(slot, agrees, "is not as the drop list of its state has it");
                }
                // The awaited future comes first, whatever its age.
                let mut younger = usize::MAX;
                for slot in listed.iter().skip(1).map(|&slot| usize::from(slot)) {
                    if book.holds(slot) {
                        let age = book.entries[slot].age.get();
                        book.check(slot, age < younger, "is out of order in a drop list");
                        younger = age;
                    }
                }
                for &slot in listed {
                    let slot = usize::from(slot);
                    let is_lost = book.holds(slot) && book.places[slot].on_stack;
                    book.check(slot, !is_lost, "lies on the stack at an await point");
                }
            });
        }

        pub unsafe fn has_failed(self) -> bool {
            self.0.as_ref().is_some_and(|book| book.has_failed.get())
        }

        pub unsafe fn finish(self) {
            self.with(|book| {
                (0..book.entries.len())
                    .for_each(|slot| book.check(slot, !book.holds(slot), "is never dropped"));
            });
        }
    }
}
