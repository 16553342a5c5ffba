//! What one step is given: the slots, the waker, and the way to the next state.

use super::{Exit, Held, Ledger, Slot, Tables, Tail, Ty};
use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::{ManuallyDrop, forget};
use core::pin::Pin;
use core::task::{Context, Poll};

/// Values of [`Polling::next`] that are no state or join.
pub(super) const FINISHED: usize = usize::MAX;
pub(super) const PENDING: usize = usize::MAX - 1;

/// One poll, which may take many steps.
pub(super) struct Polling {
    base: *mut u8,
    stack: *mut u8,
    tables: &'static Tables,
    context: *mut Context<'static>,
    pub tail: Tail,
    pub ledger: Ledger,
    pub states: usize,
    /// Where the step that just returned leads.
    pub next: Cell<usize>,
}

impl Polling {
    /// Drops what the machine holds in `state`, unless it is forgotten.
    #[inline]
    pub fn unwinding(&self, state: usize) -> Unwinding {
        Unwinding(self.tables, self.base, state)
    }

    /// # Safety
    /// [storage] The pointers are good for as long as the result is used.
    #[inline]
    pub unsafe fn new(
        base: *mut u8,
        stack: *mut u8,
        tables: &'static Tables,
        context: *mut Context<'static>,
        ledger: Ledger,
    ) -> Self {
        Self {
            base,
            stack,
            tables,
            context,
            tail: tables.tail(base),
            ledger,
            states: tables.states(),
            next: Cell::new(FINISHED),
        }
    }
}

/// The argument of a step function: where the step starts, and how it ends.
pub struct Turn<'a, X> {
    pub frame: Frame<'a>,
    exit: PhantomData<X>,
}

impl<X> Clone for Turn<'_, X> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<X> Copy for Turn<'_, X> {}

/// Tells rustc the signature of a step function, and gives its type.
#[inline]
pub const fn step<X: Exit, F: Fn(Turn<'_, X>) -> X::Carrier + Copy>(exit: X, _: F) -> Ty<(X, F)> {
    forget(exit);
    Ty::NEW
}

/// The slots of a machine.
///
/// Its methods share one invariant. [owned] They are called as the checked copy uses the variable.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    at: usize,
    polling: &'a Polling,
}

impl Frame<'_> {
    #[inline]
    unsafe fn address(self, slot: usize) -> *mut u8 {
        let place = &self.polling.tables.places[slot];
        if place.on_stack { self.polling.stack } else { self.polling.base }.add(place.offset)
    }

    /// Takes charge of an empty slot.
    #[inline]
    pub unsafe fn reserve<T, const I: usize>(self, _: Slot<T, I>) -> Held<T, I> {
        self.polling.ledger.guard(I);
        Held::new(self.address(I).cast(), self.polling.tail.flags(), self.polling.ledger, false)
    }

    /// Takes charge of the value that an earlier state left in a slot.
    #[inline]
    pub unsafe fn own<T, const I: usize>(self, _: Slot<T, I>) -> Held<T, I> {
        self.polling.ledger.own(I);
        Held::new(self.address(I).cast(), self.polling.tail.flags(), self.polling.ledger, true)
    }

    /// `let variable = value;`
    #[inline]
    pub unsafe fn put<T, const I: usize>(self, _: Slot<T, I>, value: T) -> Held<T, I> {
        self.polling.ledger.fill(I);
        self.polling.ledger.guard(I);
        self.address(I).cast::<T>().write(value);
        Held::new(self.address(I).cast(), self.polling.tail.flags(), self.polling.ledger, true)
    }

    /// Moves a value out of its slot, into an ordinary variable.
    #[inline]
    pub unsafe fn take<T, const I: usize>(self, _: Slot<T, I>) -> T {
        self.polling.ledger.leave(I);
        self.address(I).cast::<T>().read()
    }

    /// Begins an await. The step goes on to its state at once, so the future needs no guard.
    #[inline]
    #[track_caller]
    pub unsafe fn begin<F: IntoFuture, const I: usize>(
        self,
        slot: Slot<F::IntoFuture, I>,
        future: F,
    ) -> Slot<F::IntoFuture, I> {
        self.polling.ledger.fill(I);
        self.address(I).cast::<F::IntoFuture>().write(future.into_future());
        slot
    }

    /// Polls the awaited future. If that panics, drops all that the state holds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub unsafe fn poll<F: Future, const I: usize>(self, _: Slot<F, I>) -> Poll<F::Output> {
        self.polling.ledger.read(I);
        let (context, unwinding) = (self.polling.context, self.polling.unwinding(self.at));
        // SAFETY: [pinned] A slot does not move, and the future is dropped in it.
        let poll = Pin::new_unchecked(&mut *self.address(I).cast::<F>()).poll(&mut *context);
        forget(unwinding);
        poll
    }

    /// Polls the future that rustc made of a macro call. It ends in the macro's value, or in the
    /// function's output if the macro returns.
    #[inline]
    pub unsafe fn poll_macro<F: Future, V, const I: usize, const J: usize>(
        self,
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
    pub unsafe fn end<F, const I: usize>(self, _: Slot<F, I>) {
        if const { core::mem::needs_drop::<F>() } && self.polling.ledger.may_drop(I) {
            self.address(I).cast::<F>().drop_in_place();
        }
    }
}

pub(super) struct Unwinding(&'static Tables, *mut u8, usize);

impl Drop for Unwinding {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        // SAFETY: [owned] No guard exists between steps, or while the awaited future is polled.
        unsafe { self.0.cancel(self.1, self.2) }
    }
}

/// Where a step starts: in a state, or where paths through the body join.
pub enum At<S, J> {
    State(S),
    Join(J),
}

impl<'a, X: Exit> Turn<'a, X> {
    #[inline]
    pub(super) fn new(at: usize, polling: &'a Polling) -> Self {
        Self { frame: Frame { at, polling }, exit: PhantomData }
    }

    /// Stays in this state, and ends the poll.
    #[inline]
    pub unsafe fn pending(self) -> X::Carrier {
        self.leave(PENDING)
    }

    /// Ends the function.
    #[inline]
    pub fn ready(self, output: X::Output) -> X::Carrier {
        X::carry(output)
    }

    /// The type that the function returns.
    #[inline]
    pub fn output(self) -> Ty<X::Output> {
        Ty::NEW
    }

    #[inline]
    unsafe fn leave(self, next: usize) -> X::Carrier {
        self.frame.polling.next.set(next);
        self.frame.polling.ledger.move_on(true);
        X::blank()
    }
}

/// An enum whose only bytes are its tag, and that tag.
#[repr(C)]
union Tagged<E> {
    variant: ManuallyDrop<E>,
    narrow: u8,
    wide: u16,
}

/// The variant with a number, and the number of a variant. As macros they add no function to compile.
macro_rules! variant {
    ($E:ty, $tag:expr) => {
        ManuallyDrop::into_inner(
            if const { size_of::<$E>() == 1 } {
                Tagged { narrow: $tag as u8 }
            } else {
                Tagged { wide: $tag as u16 }
            }
            .variant,
        )
    };
}

macro_rules! tag {
    ($E:ty, $variant:ident) => {
        if const { size_of::<$E>() == 1 } {
            *(&raw const $variant as *const u8) as usize
        } else {
            *(&raw const $variant as *const u16) as usize
        }
    };
}

/// The states of a machine whose enum is `S`.
///
/// These methods share one invariant. [plan] `S` and `J` are enums whose only bytes are their tags,
/// numbered as in the plan.
impl<S> Ty<S> {
    #[inline]
    pub unsafe fn state<X>(self, turn: Turn<'_, X>) -> S {
        variant!(S, turn.frame.at)
    }

    #[inline]
    pub unsafe fn at<J, X>(self, turn: Turn<'_, X>) -> At<S, J> {
        let (at, states) = (turn.frame.at, turn.frame.polling.states);
        if at < states { At::State(variant!(S, at)) } else { At::Join(variant!(J, at - states)) }
    }

    /// Moves on to an await point.
    #[inline]
    pub unsafe fn goto<X: Exit>(self, turn: Turn<'_, X>, state: S) -> X::Carrier {
        turn.leave(tag!(S, state))
    }
}

impl<X: Exit> Turn<'_, X> {
    /// Moves on to a join, and leaves these values in their slots.
    ///
    /// # Safety
    /// [plan] `J` is the enum of joins.
    #[inline]
    pub unsafe fn jump<J, Kept>(self, join: J, _kept: Kept) -> X::Carrier {
        self.leave(self.frame.polling.states + tag!(J, join))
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
