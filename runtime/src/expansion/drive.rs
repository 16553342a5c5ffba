//! Runs steps until the machine waits or ends, and drops a machine that does neither.

use super::turn::{FINISHED, PENDING, Polling};
use super::{Exit, Flags, Layout, Observer, Plan, Tables, Tail, Turn, Ty};
use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::{MaybeUninit, forget};
use core::task::{Context, Poll};

/// How many states and joins get a rung of their own. See [`Ty::resume`].
#[cfg(not(debug_assertions))]
const RUNGS: usize = 32;

/// The state or join at a rung, and whether a loop starts there.
#[cfg(not(debug_assertions))]
const fn rung<P: Plan>(index: usize) -> (usize, bool) {
    if index >= P::ORDER.len() {
        return (FINISHED, false);
    }
    let mut loops = P::LOOPS;
    while let [head, others @ ..] = loops
        && *head != P::ORDER[index]
    {
        loops = others;
    }
    (P::ORDER[index] as usize, !loops.is_empty())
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

impl<L: Layout> Ty<L> {
    /// Polls the machine at `base`.
    ///
    /// LLVM does not turn `loop { match state }` into direct jumps. So an optimised build calls the
    /// step function once for each state and join in source order, with a constant. Each call
    /// inlines to one arm, and control falls from arm to arm down this ladder.
    ///
    /// # Safety
    /// [storage] `base` is a pinned machine of this layout and plan, and `tail` is its tail.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn resume<P: Plan, X: Exit, F: Fn(Turn<'_, '_, X>) -> X::Carrier>(
        self,
        _: P,
        (step, exit): (F, PhantomData<X>),
        (base, tail): (*mut u8, Tail),
        context: &mut Context<'_>,
        mut observer: Observer<'_>,
    ) -> Poll<X::Output> {
        const { assert!(L::ENDS.1 <= size_of::<L::Stack>()) };
        let states = const { P::STATES.len() };
        let mut stack = MaybeUninit::<L::Stack>::uninit();
        let polling = &Polling {
            base,
            stack: stack.as_mut_ptr().cast(),
            flags: tail.flags(),
            context,
            states,
            cancel: cancel::<L, P>,
            next: Cell::new(FINISHED),
        };
        let poison = Poison(tail, states - 1);
        let mut at = tail.state();
        core::hint::assert_unchecked(at < states);

        macro_rules! take_step {
            ($from:expr) => {{
                let from = $from;
                polling.next.set(FINISHED);
                let carrier = step(Turn { at: from, polling, exit });
                at = polling.next.get();
                if at == FINISHED {
                    forget(poison);
                    tail.set_state(states - 2);
                    // SAFETY: [carrier] Whatever makes a blank also sets `next`.
                    return Poll::Ready(X::open(carrier));
                }
                forget(carrier);
                if at == PENDING {
                    forget(poison);
                    tail.set_state(from);
                    return Poll::Pending;
                }
                if let Some(observer) = &mut observer
                    && at < states
                {
                    observer(at);
                }
            }};
        }

        #[cfg(not(debug_assertions))]
        macro_rules! ladder {
            () => {};
            ($index:literal $($below:literal)*) => {
                if const { $index < P::ORDER.len() } {
                    let (this, starts_loop) = const { rung::<P>($index) };
                    loop {
                        if at == this {
                            take_step!(this);
                        }
                        ladder!($($below)*);
                        if !(starts_loop && at == this) {
                            break;
                        }
                    }
                }
            };
        }

        #[cfg(not(debug_assertions))]
        if const { P::ORDER.len() <= RUNGS } {
            ladder!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
            // SAFETY: [plan] Every step leads down the ladder or to the start of a loop.
            core::hint::unreachable_unchecked()
        }
        loop {
            take_step!(at);
        }
    }

    /// What a machine of this layout and `size` needs in order to be made and dropped.
    #[inline]
    pub fn tables<P: Plan>(self, _: P) -> Tables {
        Tables { places: L::PLACES, tail: L::TAIL + 1, cancel: cancel::<L, P> }
    }
}

/// # Safety
/// [owned] The machine at `base` is in `state`, and is not used in that state again.
#[cold]
unsafe fn cancel<L: Layout, P: Plan>(base: *mut u8, flags: Flags, state: usize) {
    Dropping { slots: P::DROPS[state], places: L::PLACES, drops: L::DROPS, base, flags }.run();
}

/// Slots that are yet to be dropped. If one destructor panics, the others still run.
struct Dropping {
    slots: &'static [u16],
    places: &'static [super::Place],
    drops: &'static [Option<super::DropFn>],
    base: *mut u8,
    flags: Flags,
}

impl Dropping {
    fn run(&mut self) {
        while let [slot, later @ ..] = self.slots {
            self.slots = later;
            let (place, drop) = (self.places[usize::from(*slot)], self.drops[usize::from(*slot)]);
            if let (Some(drop), false) = (drop, place.on_stack) {
                // SAFETY: [plan] The state owns this slot, which has just left the list.
                unsafe { drop(self.base.add(place.offset), self.flags) };
            }
        }
    }
}

impl Drop for Dropping {
    fn drop(&mut self) {
        self.run();
    }
}
