//! What one step is given: the slots, the waker, and the way to the next state.

use super::drive::{PENDING, Polling};
use super::{Claim, Exit, Held, Mailbox, Several, Slot, Tables, Ty};
use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::{ManuallyDrop, forget, transmute};
use core::pin::Pin;
use core::task::Poll;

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
#[cfg_attr(not(debug_assertions), inline(always))]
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

/// The methods that take the number of a slot are compiled once. Those that take its token are
/// compiled for each slot, and so are kept short.
impl Frame<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn address(self, slot: usize) -> *mut u8 {
        self.polling.tables.places[slot].address(self.polling.base, self.polling.stack)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn claim(self, slot: usize, owns: bool) -> Claim {
        self.polling.ledger.guard(slot);
        Claim::new(Cell::new(owns), self.polling.tail.flags(), self.polling.ledger)
    }

    /// The address of a slot that an earlier state left full.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn owned(self, slot: usize) -> *mut u8 {
        self.polling.ledger.own(slot);
        self.address(slot)
    }

    /// The address of a slot that is about to be filled.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn filled(self, slot: usize) -> *mut u8 {
        self.polling.ledger.fill(slot);
        self.address(slot)
    }

    /// The address of the awaited future, and what drops the state's values if its poll panics.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn polled(self, slot: usize) -> (*mut u8, Unwinding) {
        self.polling.ledger.read(slot);
        (self.address(slot), Unwinding(self.polling.tables, self.polling.base, self.at))
    }

    /// Takes charge of an empty slot.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn reserve<T, const I: usize>(self, _: Slot<T, I>) -> Held<T, I> {
        Held { address: self.address(I) as _, claim: self.claim(I, false), rest: PhantomData }
    }

    /// Takes charge of the value that an earlier state left in a slot.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn own<T, const I: usize>(self, _: Slot<T, I>) -> Held<T, I> {
        Held { address: self.owned(I) as _, claim: self.claim(I, true), rest: PhantomData }
    }

    /// The same for several slots, oldest first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn own_all(self, slots: &'static [u16]) -> Several {
        let Polling { tables: &Tables { places, drops, .. }, base, stack, tail, ledger, .. } =
            *self.polling;
        #[cfg(debug_assertions)]
        for &slot in slots {
            ledger.own(slot.into());
            ledger.guard(slot.into());
        }
        Several { slots: Cell::new(slots), places, drops, base, stack, flags: tail.flags(), ledger }
    }

    /// `let variable = value;`
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn put<T, const I: usize>(self, _: Slot<T, I>, value: T) -> Held<T, I> {
        let address = self.filled(I) as *mut T;
        // In a debug build, passing the value on would copy it to the stack once more.
        if const { cfg!(debug_assertions) && !core::mem::needs_drop::<T>() } {
            copy_bytes(&raw const value as _, address as _, const { size_of::<T>() });
        } else {
            core::ptr::write(address, value);
        }
        Held { address, claim: self.claim(I, true), rest: PhantomData }
    }

    /// Moves a value out of its slot, into an ordinary variable.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn take<T, const I: usize>(self, _: Slot<T, I>) -> T {
        self.polling.ledger.leave(I);
        core::ptr::read(self.address(I) as _)
    }

    /// Begins an await. The step goes on to its state at once, so the future needs no guard.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub unsafe fn begin<F: IntoFuture, const I: usize>(
        self,
        slot: Slot<F::IntoFuture, I>,
        future: F,
    ) -> Slot<F::IntoFuture, I> {
        core::ptr::write(self.filled(I) as _, future.into_future());
        slot
    }

    /// Polls the awaited future. If that panics, drops all that the state holds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub unsafe fn poll<F: Future, const I: usize>(self, _: Slot<F, I>) -> Poll<F::Output> {
        let (future, unwinding) = self.polled(I);
        // SAFETY: [pinned] A slot does not move, and the future is dropped in it.
        let poll = transmute::<*mut u8, Pin<&mut F>>(future).poll(&mut *self.polling.context);
        forget(unwinding);
        poll
    }

    /// Polls the future that rustc made of a macro call. It ends in the macro's value, or in the
    /// function's output if the macro returns.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn poll_macro<F: Future, V, const I: usize, const J: usize>(
        self,
        future: Slot<F, I>,
        _mailbox: Slot<Mailbox<V>, J>,
    ) -> Poll<Result<V, F::Output>> {
        let mut value = None;
        self.address(J).cast::<Mailbox<V>>().write(Mailbox(&raw mut value));
        match self.poll(future) {
            Poll::Ready(output) => Poll::Ready(Err(output)),
            Poll::Pending => value.map_or(Poll::Pending, |value| Poll::Ready(Ok(value))),
        }
    }

    /// Ends an await: drops the future where it lies. If that panics, rustc leaks the output too.
    /// Otherwise the output is now younger than the guards, whose values it may borrow.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn end<F, T, const I: usize>(self, _: Slot<F, I>, output: T) -> T {
        let output = ManuallyDrop::new(output);
        if const { core::mem::needs_drop::<F>() } && self.polling.ledger.may_drop(I) {
            core::ptr::drop_in_place(self.address(I) as *mut F);
        }
        ManuallyDrop::into_inner(output)
    }
}

/// # Safety
/// [storage] Both have this many bytes, and share none. As it is not generic, it is compiled once.
unsafe fn copy_bytes(from: *const u8, to: *mut u8, size: usize) {
    core::ptr::copy_nonoverlapping(from, to, size);
}

/// Drops what a machine holds in a state, unless it is forgotten.
pub(super) struct Unwinding(pub &'static Tables, pub *mut u8, pub usize);

impl Drop for Unwinding {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        // SAFETY: [owned] No guard exists between steps, or while the awaited future is polled.
        unsafe { self.0.dropping.cancel(self.1, self.2) }
    }
}

/// Where a step starts: in a state, or where paths through the body join.
pub enum At<S, J> {
    State(S),
    Join(J),
}

impl<'a, X: Exit> Turn<'a, X> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(at: usize, polling: &'a Polling) -> Self {
        Self { frame: Frame { at, polling }, exit: PhantomData }
    }

    /// Stays in this state, and ends the poll.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn pending(self) -> X::Carrier {
        self.leave(PENDING)
    }

    /// Ends the function.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn ready(self, output: X::Output) -> X::Carrier {
        X::carry(output)
    }

    /// The type that the function returns.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn output(self) -> Ty<X::Output> {
        Ty::NEW
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn state<X>(self, turn: Turn<'_, X>) -> S {
        variant!(S, turn.frame.at)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn at<J, X>(self, turn: Turn<'_, X>) -> At<S, J> {
        let (at, states) = (turn.frame.at, turn.frame.polling.tables.states);
        if at < states { At::State(variant!(S, at)) } else { At::Join(variant!(J, at - states)) }
    }

    /// Moves on to an await point.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn goto<X: Exit>(self, turn: Turn<'_, X>, state: S) -> X::Carrier {
        turn.leave(tag!(S, state))
    }
}

impl<X: Exit> Turn<'_, X> {
    /// Moves on to a join, and leaves these values in their slots.
    ///
    /// # Safety
    /// [plan] `J` is the enum of joins.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn jump<J, Kept>(self, join: J, _kept: Kept) -> X::Carrier {
        self.leave(self.frame.polling.tables.states + tag!(J, join))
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

#[cfg(panic = "unwind")]
#[cold]
#[track_caller]
pub fn resumed_after_panicking() -> ! {
    panic!("`async fn` resumed after panicking")
}

// Where nothing unwinds no machine gets into that state, and the two arms can be one.
#[cfg(not(panic = "unwind"))]
pub use resumed_after_completion as resumed_after_panicking;
