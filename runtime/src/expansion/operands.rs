//! Keeps an operand that is evaluated before an await and used after it.

use super::{RightFirst, Ty, unreachable};
#[cfg(feature = "alloc")]
use alloc::{boxed::Box, collections::VecDeque, rc::Rc, string::String, vec::Vec};
use core::cell::{Ref, RefMut};
use core::marker::PhantomData;
use core::ops::{Deref, Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
#[cfg(feature = "std")]
use std::sync::{Arc, MutexGuard, RwLockReadGuard, RwLockWriteGuard};

/// What is kept of the left side of `+=` while the right side awaits. If the right side comes
/// first, that is nothing, so no borrow lasts.
pub trait KeepsLeft {
    type Kept<T>;

    fn keep<T>(left: Option<T>) -> Self::Kept<T>;

    fn kept<T>(kept: Self::Kept<T>) -> T;
}

impl KeepsLeft for RightFirst<true> {
    type Kept<T> = ();

    #[inline]
    fn keep<T>(_: Option<T>) {}

    #[inline]
    fn kept<T>((): ()) -> T {
        unreachable()
    }
}

impl KeepsLeft for RightFirst<false> {
    type Kept<T> = T;

    #[inline]
    fn keep<T>(left: Option<T>) -> T {
        evaluated(left)
    }

    #[inline]
    fn kept<T>(kept: T) -> T {
        kept
    }
}

#[inline]
pub fn keep_left<O: KeepsLeft, T>(_: Ty<O>, left: Option<T>) -> O::Kept<T> {
    O::keep(left)
}

#[inline]
pub fn kept_left<O: KeepsLeft, T>(_: Ty<O>, kept: O::Kept<T>) -> T {
    O::kept(kept)
}

/// Reads the right side of `+=` where it comes first, and is therefore `Copy`.
pub trait ReadsRight<T> {
    fn read(right: &T) -> T;
}

impl<T: Copy> ReadsRight<T> for RightFirst<true> {
    #[inline]
    fn read(right: &T) -> T {
        *right
    }
}

impl<T> ReadsRight<T> for RightFirst<false> {
    #[inline]
    fn read(_: &T) -> T {
        unreachable()
    }
}

#[inline]
pub fn read_right<O: ReadsRight<T>, T>(_: Ty<O>, right: &T) -> T {
    O::read(right)
}

/// The order of `+=` on primitive types.
#[diagnostic::on_unimplemented(
    message = "#[explicit_fsm] cannot await on the left of this operator, as its types are not primitive",
    label = "bind the left side with `let` first"
)]
pub trait PrimitiveOrder {}

#[diagnostic::do_not_recommend]
impl PrimitiveOrder for RightFirst<true> {}

/// In code that never runs, confirms that the right side of `+=` comes first.
pub fn require_right_first<O: PrimitiveOrder>(_: Ty<O>) {}

/// An operand that this order has evaluated ahead.
#[inline]
pub fn evaluated<T>(operand: Option<T>) -> T {
    operand.unwrap_or_else(|| unreachable())
}

/// The left side of a comparison whose right side awaits.
pub struct LeftSide<'a, T: ?Sized>(pub &'a T);

/// The value that the left side had before the await.
#[derive(Clone, Copy)]
pub struct Copied<T>(T);

impl<T> Deref for Copied<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Copy> LeftSide<'_, T> {
    #[inline]
    pub fn copy_or_borrow(self) -> Copied<T> {
        Copied(*self.0)
    }
}

/// The answer of a [`LeftSide`] that is not `Copy`, and so stays borrowed.
pub trait KeepsBorrow {
    type Borrow;

    fn copy_or_borrow(self) -> Self::Borrow;
}

impl<'a, T: ?Sized> KeepsBorrow for LeftSide<'a, T> {
    type Borrow = &'a T;

    #[inline]
    fn copy_or_borrow(self) -> &'a T {
        self.0
    }
}

/// A container or an index for which indexing runs none of the user's code, so that nobody can tell
/// whether it is done once or twice.
#[diagnostic::on_unimplemented(
    message = "#[explicit_fsm] cannot index through `{Self}` before an await in the same expression",
    label = "bind the awaited value with `let` first"
)]
pub trait Repeatable {}

macro_rules! repeatable {
    ($($(#[$cfg:meta])? [$($generics:tt)*] $T:ty;)*) => {
        $($(#[$cfg])? #[diagnostic::do_not_recommend] impl<$($generics)*> Repeatable for $T {})*
    };
}

repeatable! {
    [] (); [] usize; [] Range<usize>; [] RangeFrom<usize>; [] RangeFull; [] RangeInclusive<usize>;
    [] RangeTo<usize>; [] RangeToInclusive<usize>;
    [] str; [T] [T]; [T, const N: usize] [T; N];
    #[cfg(feature = "alloc")] [] String;
    #[cfg(feature = "alloc")] [T] Vec<T>;
    #[cfg(feature = "alloc")] [T] VecDeque<T>;
    [P: Pointer<Target: Repeatable>] P;
}

/// A pointer of the standard library, whose `Deref` has no effect.
pub trait Pointer: Deref {}

macro_rules! pointers {
    ($($(#[$cfg:meta])? $P:ty;)*) => { $($(#[$cfg])? impl<T: ?Sized> Pointer for $P {})* };
}

pointers! {
    &T; &mut T; Ref<'_, T>; RefMut<'_, T>;
    #[cfg(feature = "alloc")] Box<T>;
    #[cfg(feature = "alloc")] Rc<T>;
    #[cfg(feature = "std")] Arc<T>;
    #[cfg(feature = "std")] MutexGuard<'_, T>;
    #[cfg(feature = "std")] RwLockReadGuard<'_, T>;
    #[cfg(feature = "std")] RwLockWriteGuard<'_, T>;
}

/// An index that is used once to check it before an await, and once after.
#[inline]
pub fn again<I: Repeatable + Clone>(index: &I) -> I {
    index.clone()
}

/// In code that never runs, requires that a place can be indexed twice.
pub fn repeatable<T: ?Sized + Repeatable>(_: *const T) {}

/// The type of a place whose field is taken, as far as its pointers have been followed.
pub struct Owner<T: ?Sized>(PhantomData<T>);

pub fn owner<T: ?Sized>(_: *const T) -> Owner<T> {
    Owner(PhantomData)
}

impl<P: Pointer> Owner<P> {
    pub fn past_pointer(self) -> Owner<P::Target> {
        Owner(PhantomData)
    }
}

impl<T: ?Sized + Deref> Owner<T> {
    /// The type that stands in the way, or else `()`.
    pub fn unknown_pointer(self) -> *const T {
        unreachable()
    }
}

/// The answers of an [`Owner`] that is no such pointer.
pub trait PlainOwner: Sized {
    fn past_pointer(self) -> Self {
        self
    }

    fn unknown_pointer(self) -> *const () {
        unreachable()
    }
}

impl<T: ?Sized> PlainOwner for Owner<T> {}
