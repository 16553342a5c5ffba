//! What one step is given: the slots, the waker, and the way to the next state.

use super::{Exit, Flags, Held, Layout, Place, Slot, Ty};
use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::{forget, transmute_copy};
use core::pin::Pin;
use core::task::{Context, Poll};

/// Values of [`Polling::next`] that are no state or join.
pub(super) const FINISHED: usize = usize::MAX;
pub(super) const PENDING: usize = usize::MAX - 1;

/// One poll, which may take many steps.
pub(super) struct Polling<'a> {
    pub base: *mut u8,
    pub stack: *mut u8,
    pub flags: Flags,
    pub context: *mut Context<'a>,
    pub states: usize,
    /// Drops what the machine at an address holds in a state.
    pub cancel: unsafe fn(*mut u8, Flags, usize),
    /// Where the step that just returned leads.
    pub next: Cell<usize>,
}

/// The argument of a step function.
pub struct Turn<'a, 'w, X> {
    pub(super) at: usize,
    pub(super) polling: &'a Polling<'w>,
    pub(super) exit: PhantomData<X>,
}

/// Tells rustc the signature of a step function.
#[inline]
pub fn step<X: Exit, F: Fn(Turn<'_, '_, X>) -> X::Carrier + Copy>(
    _: X,
    step: F,
) -> (F, PhantomData<X>) {
    (step, PhantomData)
}

impl<'a, 'w, X> Turn<'a, 'w, X> {
    #[inline]
    pub fn open<L: Layout, S>(self, _: Ty<L>) -> (Frame<'a, 'w>, Cursor<'a, 'w, X, S>) {
        let Self { at, polling, .. } = self;
        (Frame { at, polling, places: L::PLACES }, Cursor { at, polling, types: PhantomData })
    }
}

/// The slots of a machine.
///
/// Its methods share one invariant. [owned] They are called as the original body uses the variable,
/// and rustc has checked that body.
#[derive(Clone, Copy)]
pub struct Frame<'a, 'w> {
    at: usize,
    polling: &'a Polling<'w>,
    places: &'static [Place],
}

#[expect(clippy::missing_safety_doc, reason = "the type states it")]
impl<'a> Frame<'a, '_> {
    #[inline]
    unsafe fn address(&self, slot: usize) -> *mut u8 {
        let place = &self.places[slot];
        if place.on_stack { self.polling.stack } else { self.polling.base }.add(place.offset)
    }

    /// Takes charge of an empty slot.
    #[inline]
    pub unsafe fn reserve<T, const I: usize>(&self, _: Slot<T, I>) -> Held<T, I> {
        Held::new(self.address(I).cast(), self.polling.flags, false)
    }

    /// Takes charge of the value that an earlier state left in a slot.
    #[inline]
    pub unsafe fn own<T, const I: usize>(&self, _: Slot<T, I>) -> Held<T, I> {
        Held::new(self.address(I).cast(), self.polling.flags, true)
    }

    /// `let variable = value;`
    #[inline]
    pub unsafe fn put<T, const I: usize>(&self, slot: Slot<T, I>, value: T) -> Held<T, I> {
        self.address(I).cast::<T>().write(value);
        self.own(slot)
    }

    /// Moves a value out of its slot, into an ordinary variable.
    #[inline]
    pub unsafe fn take<T, const I: usize>(&self, _: Slot<T, I>) -> T {
        self.address(I).cast::<T>().read()
    }

    /// Begins an await.
    #[inline]
    pub unsafe fn begin<F: IntoFuture, const I: usize>(
        &self,
        slot: Slot<F::IntoFuture, I>,
        future: F,
    ) -> Held<F::IntoFuture, I> {
        self.put(slot, future.into_future())
    }

    /// Polls the awaited future. If that panics, drops all that the state holds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn poll<F: Future, const I: usize>(&self, _: Slot<F, I>) -> Poll<F::Output> {
        let Polling { base, flags, cancel, context, .. } = *self.polling;
        let unwinding = Unwinding(cancel, base, flags, self.at);
        // SAFETY: [pinned] A slot does not move, and the future is dropped in it.
        let poll = Pin::new_unchecked(&mut *self.address(I).cast::<F>()).poll(&mut *context);
        forget(unwinding);
        poll
    }

    /// Polls the future that rustc made of a macro call. It ends in the macro's value, or in the
    /// function's output if the macro returns.
    #[inline]
    pub unsafe fn poll_macro<F: Future, V, const I: usize, const J: usize>(
        &self,
        future: Slot<F, I>,
        _mailbox: Slot<Option<V>, J>,
    ) -> Poll<Result<V, F::Output>> {
        match self.poll(future) {
            Poll::Ready(output) => Poll::Ready(Err(output)),
            Poll::Pending => (*self.address(J).cast::<Option<V>>())
                .take()
                .map_or(Poll::Pending, |value| Poll::Ready(Ok(value))),
        }
    }

    /// Ends an await: drops the future where it lies.
    #[inline]
    pub unsafe fn end<F, const I: usize>(&self, _: Slot<F, I>) {
        self.address(I).cast::<F>().drop_in_place();
    }

    /// Compiles only for a `static`, or a constant that rustc promotes to one.
    pub fn outlives<T: ?Sized>(&self, _: &'a T) {}
}

struct Unwinding(unsafe fn(*mut u8, Flags, usize), *mut u8, Flags, usize);

impl Drop for Unwinding {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        // SAFETY: [owned] No guard exists while the awaited future is polled.
        unsafe { self.0(self.1, self.2, self.3) }
    }
}

/// Where a step starts: in a state, or where paths through the body join.
pub enum At<S, J> {
    State(S),
    Join(J),
}

/// The position of a machine whose enum is `S`.
///
/// Its methods share one invariant. [plan] `S` and `J` are enums whose only bytes are their tags,
/// numbered as in the plan.
pub struct Cursor<'a, 'w, X, S> {
    at: usize,
    polling: &'a Polling<'w>,
    types: PhantomData<(X, Ty<S>)>,
}

#[expect(clippy::missing_safety_doc, reason = "the type states it")]
impl<X: Exit, S> Cursor<'_, '_, X, S> {
    /// Gives the enum the types of the parameters.
    #[inline]
    pub fn starts_as(&self, _: S) {}

    #[inline]
    pub unsafe fn state(&self) -> S {
        variant(self.at)
    }

    #[inline]
    pub unsafe fn at<J>(&self) -> At<S, J> {
        match self.at.checked_sub(self.polling.states) {
            None => At::State(variant(self.at)),
            Some(join) => At::Join(variant(join)),
        }
    }

    /// Moves on to an await point.
    #[inline]
    pub unsafe fn goto(&self, state: S) -> X::Carrier {
        self.leave(tag(state))
    }

    /// Moves on to a join, and leaves these values in their slots.
    #[inline]
    pub unsafe fn jump<J, Kept>(&self, join: J, _kept: Kept) -> X::Carrier {
        self.leave(self.polling.states + tag(join))
    }

    /// Stays in this state, and ends the poll.
    #[inline]
    pub fn pending(&self) -> X::Carrier {
        self.leave(PENDING)
    }

    /// Ends the function.
    #[inline]
    pub fn ready(&self, output: X::Output) -> X::Carrier {
        X::carry(output)
    }

    /// The type that the function returns.
    #[inline]
    pub fn output(&self) -> Ty<X::Output> {
        Ty::NEW
    }

    #[inline]
    fn leave(&self, next: usize) -> X::Carrier {
        self.polling.next.set(next);
        X::blank()
    }
}

#[inline]
unsafe fn variant<E>(tag: usize) -> E {
    if size_of::<E>() == 1 { transmute_copy(&(tag as u8)) } else { transmute_copy(&(tag as u16)) }
}

#[inline]
unsafe fn tag<E>(variant: E) -> usize {
    if size_of::<E>() == 1 {
        transmute_copy::<E, u8>(&variant).into()
    } else {
        transmute_copy::<E, u16>(&variant).into()
    }
}

/// The output of the awaited future, or the end of this poll.
#[doc(hidden)]
#[macro_export]
macro_rules! __ready {
    ($machine:ident, $poll:expr) => {
        match $poll {
            $crate::expansion::Poll::Ready(output) => output,
            $crate::expansion::Poll::Pending => return $machine.pending(),
        }
    };
}

#[cold]
#[track_caller]
pub fn resumed_after_completion() -> ! {
    panic!("`async fn` resumed after completion")
}

#[cold]
#[track_caller]
pub fn resumed_after_panicking() -> ! {
    panic!("`async fn` resumed after panicking")
}
