//! Runs steps until the machine waits or ends.

#[cfg(not(debug_assertions))]
use super::Plan;
use super::turn::Unwinding;
use super::{Exit, Ledger, Observer, Pages, Tables, Tail, Turn, Ty};
use core::cell::Cell;
use core::mem::{ManuallyDrop, forget};
use core::task::{Context, Poll};

/// Where a step leads, if that is no state or join.
pub(super) const FINISHED: usize = usize::MAX;
pub(super) const PENDING: usize = usize::MAX - 1;

/// One poll, which may take many steps.
pub(super) struct Polling {
    pub base: *mut u8,
    pub stack: *mut u8,
    pub tables: &'static Tables,
    pub context: *mut Context<'static>,
    pub tail: Tail,
    pub ledger: Ledger,
    /// Where the step that just returned leads.
    pub next: Cell<usize>,
    observer: Option<*mut Observer<'static>>,
}

impl Polling {
    /// # Safety
    /// [storage] `base` is a pinned machine of these tables, and `stack` has room for the slots
    /// that lie there. All that is given outlives the result.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn new(
        tables: &'static Tables,
        base: *mut u8,
        stack: *mut u8,
        pages: &mut impl Pages,
        context: &mut Context<'_>,
        observer: Option<&mut Observer<'_>>,
    ) -> Self {
        let (tail, context) = (tables.tail(base), (&raw mut *context).cast());
        let observer = core::mem::transmute::<
            Option<&mut Observer<'_>>,
            Option<&mut Observer<'static>>,
        >(observer)
        .map(core::ptr::from_mut);
        let (ledger, next) = (pages.open(tables, tail), Cell::new(FINISHED));
        Self { base, stack, tables, context, tail, ledger, next, observer }
    }

    /// A poll too many does not lead from `Done` to `Panicked`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn poison(&self, at: usize) -> Poison {
        let done = self.tables.states - 2;
        Poison(self.tail, if at == done { done } else { done + 1 })
    }

    /// The argument of a step that starts at a state or a join.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn turn<X: Exit>(&self, at: usize) -> Turn<'_, X> {
        self.next.set(FINISHED);
        self.ledger.move_on(false);
        Turn::new(at, self)
    }

    /// Goes where the last step leads, and says where that is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn follow(&self) -> usize {
        let to = self.next.get();
        if to == FINISHED {
            self.ledger.finish();
            self.tail.set_state(self.tables.states - 2);
        } else if to < self.tables.states {
            self.tail.set_state(to);
            self.ledger.arrive(to);
            if let Some(observer) = self.observer {
                let unwinding = Unwinding(self.tables, self.base, to);
                (*observer)(to);
                forget(unwinding);
            }
        }
        to
    }
}

/// The result of a poll whose last step ended the function.
///
/// # Safety
/// [carrier] The step did not set `next`, as whatever makes a blank does. [lifetimes] `Output` is
/// that of `X` but for its lifetimes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) unsafe fn ready<X: Exit, Output>(carrier: ManuallyDrop<X::Carrier>) -> Poll<Output> {
    Poll::Ready(Ty::NEW.recast(X::open(ManuallyDrop::into_inner(carrier))))
}

/// Puts the machine in a state if a step unwinds.
pub(super) struct Poison(Tail, usize);

impl Drop for Poison {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        self.0.set_state(self.1);
    }
}

/// Aborts if a step unwinds after it has moved on. Its guards would leave pinned values undropped.
pub(super) struct Leaving<'a>(pub &'a Polling);

impl Drop for Leaving<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        // SAFETY: [storage] The ledger lasts as long as the poll.
        let is_reported = unsafe { self.0.ledger.has_failed() };
        assert!(
            self.0.next.get() == FINISHED || is_reported,
            "a destructor panicked between two states"
        );
    }
}

/// Takes a step, and returns from the poll unless it leads to another.
macro_rules! step {
    ($step:ident as $X:ty, $from:expr, $polling:ident, $pending:lifetime) => {{
        use $crate::expansion::drive::{FINISHED, Leaving, PENDING, ready};
        let (poison, leaving) = ($polling.poison($from), Leaving(&$polling));
        let carrier = core::mem::ManuallyDrop::new($step($polling.turn($from)));
        core::mem::forget(leaving);
        let to = $polling.follow();
        core::mem::forget(poison);
        match to {
            FINISHED => return ready::<$X, _>(carrier),
            PENDING => break $pending,
            to => to,
        }
    }};
}

/// Takes steps until the machine waits or ends. As a macro it adds no frame to a backtrace.
macro_rules! run {
    ($step:ident as $X:ty, $polling:ident) => {{
        let mut at = $polling.tail.state();
        'pending: loop {
            at = $crate::expansion::drive::step!($step as $X, at, $polling, 'pending);
        }
        Poll::Pending
    }};
}

#[cfg(debug_assertions)]
pub(super) use run;
pub(super) use step;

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

/// Takes steps until the machine waits or ends, in an optimised build.
///
/// LLVM does not turn `loop { match state }` into direct jumps. So this calls the step function once
/// for each state and join in source order, with a constant. Each call inlines to one arm, and
/// control falls from arm to arm down a ladder.
#[cfg(not(debug_assertions))]
#[inline(always)]
pub(super) unsafe fn descend<P: Plan, X: Exit, F: Fn(Turn<'_, X>) -> X::Carrier, Output>(
    step: F,
    polling: &Polling,
) -> Poll<Output> {
    if const { P::OUTLINE.order.len() > RUNGS } {
        return run!(step as X, polling);
    }
    let mut at = polling.tail.state();
    core::hint::assert_unchecked(at < polling.tables.states);

    macro_rules! ladder {
        ($pending:lifetime) => {};
        ($pending:lifetime $index:literal $($below:literal)*) => {
            if const { $index < P::OUTLINE.order.len() } {
                let (this, starts_loop) = const { rung::<P>($index) };
                'rung: loop {
                    if at == this {
                        // `Done` and `Panicked` only panic. Without a guard for them, a poll that
                        // cannot panic otherwise has nothing to clean up.
                        if const { $index + 2 >= P::OUTLINE.order.len() } {
                            forget(step(polling.turn(this)));
                            core::hint::unreachable_unchecked();
                        }
                        at = step!(step as X, this, polling, $pending);
                    }
                    ladder!($pending $($below)*);
                    if !(starts_loop && at == this) {
                        break 'rung;
                    }
                }
            }
        };
    }

    'pending: {
        ladder!('pending 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
        // SAFETY: [plan] Every step leads down the ladder or to the start of a loop.
        core::hint::unreachable_unchecked()
    }
    Poll::Pending
}
