//! Runs steps until the machine waits or ends, and drops a machine that does neither.

use super::turn::{FINISHED, PENDING, Polling};
use super::{DropFn, Exit, Layout, Ledger, Observer, Place, Plan, Tail, Turn, Ty, conjure};
use core::mem::{MaybeUninit, forget};
use core::task::{Context, Poll};

/// How many states and joins get a rung of their own. See [`descend`].
#[cfg(not(debug_assertions))]
const RUNGS: usize = 32;

/// The state or join at a rung, and whether a loop starts there.
#[cfg(not(debug_assertions))]
const fn rung<P: Plan>(index: usize) -> (usize, bool) {
    if index >= P::OUTLINE.order.len() {
        return (FINISHED, false);
    }
    let mut loops = P::OUTLINE.loops;
    while let [head, others @ ..] = loops
        && *head != P::OUTLINE.order[index]
    {
        loops = others;
    }
    (P::OUTLINE.order[index] as usize, !loops.is_empty())
}

/// Marks the machine as panicked if a step unwinds. The state just before `Panicked` is `Done`,
/// which a poll too many does not leave.
struct Poison(Tail, usize);

impl Drop for Poison {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        if self.0.state() != self.1 - 1 {
            self.0.set_state(self.1);
        }
    }
}

/// What a machine needs to know of its layout and its plan at run time.
pub struct Tables {
    pub places: &'static [Place],
    drops: &'static [Option<DropFn>],
    /// See [`Outline::drops`](super::Outline::drops).
    held: &'static [&'static [u16]],
    /// The bytes of the machine, and those among them of the drop flags and the tag.
    pub size: usize,
    pub tail: usize,
}

/// What a machine asks of the one closure that knows its layout and its step function.
pub enum Request {
    Tables(*mut &'static Tables),
    /// A poll of the machine at an address. The lifetimes are those of the call.
    Poll(*mut u8, *mut Context<'static>, Option<*mut Observer<'static>>),
}

impl<L: Layout> Ty<L> {
    /// # Safety
    /// [storage] A request to poll names a pinned machine of this layout and plan, as large as
    /// `Room`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn serve<P: Plan, Room, X: Exit, F: Fn(Turn<'_, X>) -> X::Carrier>(
        self,
        _: Ty<Room>,
        _: Ty<(X, F)>,
        request: Request,
    ) -> Poll<X::Output> {
        let tables = const {
            assert!(
                L::ENDS.0 + L::TAIL < size_of::<Room>()
                    && align_of::<L::Align>() <= align_of::<Room>()
            );
            assert!(L::ENDS.1 <= size_of::<L::Stack>());
            &Tables {
                places: L::PLACES,
                drops: L::DROPS,
                held: P::OUTLINE.drops,
                size: size_of::<Room>(),
                tail: L::TAIL + 1,
            }
        };
        let mut stack = const { MaybeUninit::<L::Stack>::uninit() };
        match request {
            Request::Tables(answer) => {
                *answer = tables;
                Poll::Pending
            }
            Request::Poll(base, context, observer) => {
                let stack = &raw mut stack as *mut u8;
                #[cfg(not(debug_assertions))]
                return descend::<P, X, F>(
                    &Polling::new(base, stack, tables, context, Ledger),
                    observer,
                );
                #[cfg(debug_assertions)]
                {
                    let (entries, tail) = (L::entries(), tables.tail(base));
                    let slots = (L::PLACES, L::CONTENTS);
                    let book = super::Book::open(
                        entries.as_ref(),
                        slots,
                        const { &P::OUTLINE },
                        tail.flags(),
                        tail.state(),
                    );
                    let polling = &Polling::new(base, stack, tables, context, Ledger::of(&book));
                    run(take_step::<X, F>, polling, observer)
                }
            }
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn take_step<X: Exit, F: Fn(Turn<'_, X>) -> X::Carrier>(turn: Turn<'_, X>) -> X::Carrier {
    conjure::<F>()(turn)
}

/// Takes a step, and returns from the poll unless it leads to another.
macro_rules! step {
    ($step:expr, $from:expr, $polling:ident, $poison:ident, $observer:ident) => {{
        let from = $from;
        $polling.next.set(FINISHED);
        $polling.ledger.move_on(false);
        let carrier = $step(Turn::new(from, $polling));
        let to = $polling.next.get();
        if to == FINISHED {
            $polling.ledger.finish();
            forget($poison);
            $polling.tail.set_state($polling.states - 2);
            // SAFETY: [carrier] Whatever makes a blank also sets `next`.
            return Poll::Ready(X::open(carrier));
        }
        forget(carrier);
        if to == PENDING {
            forget($poison);
            $polling.tail.set_state(from);
            return Poll::Pending;
        }
        if to < $polling.states {
            $polling.ledger.arrive(to);
        }
        if let Some(observer) = $observer
            && to < $polling.states
        {
            let unwinding = $polling.unwinding(to);
            (*observer)(to);
            forget(unwinding);
        }
        to
    }};
}

/// Takes steps until the machine waits or ends.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn run<X: Exit>(
    step: unsafe fn(Turn<'_, X>) -> X::Carrier,
    polling: &Polling,
    observer: Option<*mut Observer<'_>>,
) -> Poll<X::Output> {
    let (poison, mut at) = (Poison(polling.tail, polling.states - 1), polling.tail.state());
    loop {
        at = step!(step, at, polling, poison, observer);
    }
}

/// The same, for an optimised build.
///
/// LLVM does not turn `loop { match state }` into direct jumps. So this calls the step function once
/// for each state and join in source order, with a constant. Each call inlines to one arm, and
/// control falls from arm to arm down a ladder.
#[cfg(not(debug_assertions))]
#[inline(always)]
unsafe fn descend<P: Plan, X: Exit, F: Fn(Turn<'_, X>) -> X::Carrier>(
    polling: &Polling,
    observer: Option<*mut Observer<'_>>,
) -> Poll<X::Output> {
    if const { P::OUTLINE.order.len() > RUNGS } {
        return run(take_step::<X, F>, polling, observer);
    }
    let (poison, mut at) = (Poison(polling.tail, polling.states - 1), polling.tail.state());
    core::hint::assert_unchecked(at < polling.states);

    macro_rules! ladder {
        () => {};
        ($index:literal $($below:literal)*) => {
            if const { $index < P::OUTLINE.order.len() } {
                let (this, starts_loop) = const { rung::<P>($index) };
                loop {
                    if at == this {
                        at = step!(take_step::<X, F>, this, polling, poison, observer);
                    }
                    ladder!($($below)*);
                    if !(starts_loop && at == this) {
                        break;
                    }
                }
            }
        };
    }

    ladder!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
    // SAFETY: [plan] Every step leads down the ladder or to the start of a loop.
    core::hint::unreachable_unchecked()
}

impl Tables {
    #[inline]
    pub(super) fn states(&self) -> usize {
        self.held.len()
    }

    /// # Safety
    /// [storage] `base` points at a machine of these tables, which outlives every use of the tail.
    #[inline]
    pub(super) unsafe fn tail(&self, base: *mut u8) -> Tail {
        Tail::new(base, self.size, self.states())
    }

    /// Drops what a machine holds at an await point.
    ///
    /// # Safety
    /// [owned] The machine at `base` is in `state`, and is not used in that state again.
    #[cold]
    pub(super) unsafe fn cancel(&'static self, base: *mut u8, state: usize) {
        Dropping { slots: self.held[state], tables: self, base }.run();
    }
}

/// Slots that are yet to be dropped. If one destructor panics, the others still run.
struct Dropping {
    slots: &'static [u16],
    tables: &'static Tables,
    base: *mut u8,
}

impl Dropping {
    fn run(&mut self) {
        while let [slot, later @ ..] = self.slots {
            self.slots = later;
            let (place, drop) =
                (self.tables.places[usize::from(*slot)], self.tables.drops[usize::from(*slot)]);
            if let (Some(drop), false) = (drop, place.on_stack) {
                // SAFETY: [plan] The state owns this slot, which has just left the list.
                unsafe { drop(self.base.add(place.offset), self.tables.tail(self.base).flags()) };
            }
        }
    }
}

impl Drop for Dropping {
    fn drop(&mut self) {
        self.run();
    }
}
