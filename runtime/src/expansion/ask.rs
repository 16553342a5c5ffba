//! Asks rustc about a type.
//!
//! A question is a method of [`Ask`] that exists where its bounds hold, and gives [`Yes`]. Elsewhere
//! [`Otherwise`] supplies it and gives the `Ask` back, ready for another question. Both take `self`,
//! so a trait of the user's with a method of that name is either passed over or ambiguous.

use super::{Blank, Carry, Lowered, Slot, Ty};
use core::marker::PhantomData;
use core::ops::{ControlFlow, Deref};
use core::pin::Pin;

/// A type to ask about. As an answer, it means no. `When` is an integer if the type may still be open.
pub struct Ask<T: ?Sized, When = ()>(PhantomData<Ty<(*const T, When)>>);

/// `WHICH` tells apart the questions of one chain.
pub struct Yes<const WHICH: u8 = 0>;

pub struct Not<A>(pub A);

/// As `a.or(b)`, for answers that rustc has yet to infer.
pub struct Or<A, B>(pub A, pub B);

pub trait Answer {
    type Pick<IfYes, IfNo>;
    const YES: bool;

    fn pick<A, B>(self, if_yes: impl FnOnce() -> A, if_no: impl FnOnce() -> B) -> Self::Pick<A, B>;
}

impl<const WHICH: u8> Answer for Yes<WHICH> {
    type Pick<IfYes, IfNo> = IfYes;
    const YES: bool = true;

    #[inline]
    fn pick<A, B>(self, if_yes: impl FnOnce() -> A, _: impl FnOnce() -> B) -> A {
        if_yes()
    }
}

impl<T: ?Sized, When> Answer for Ask<T, When> {
    type Pick<IfYes, IfNo> = IfNo;
    const YES: bool = false;

    #[inline]
    fn pick<A, B>(self, _: impl FnOnce() -> A, if_no: impl FnOnce() -> B) -> B {
        if_no()
    }
}

impl<Inner: Answer> Answer for Not<Inner> {
    type Pick<IfYes, IfNo> = Inner::Pick<IfNo, IfYes>;
    const YES: bool = !Inner::YES;

    #[inline]
    fn pick<A, B>(self, if_yes: impl FnOnce() -> A, if_no: impl FnOnce() -> B) -> Self::Pick<A, B> {
        self.0.pick(if_no, if_yes)
    }
}

impl<First: Answer, Second: Answer> Answer for Or<First, Second> {
    type Pick<IfYes, IfNo> = First::Pick<IfYes, Second::Pick<IfYes, IfNo>>;
    const YES: bool = First::YES || Second::YES;

    fn pick<A, B>(self, _: impl FnOnce() -> A, _: impl FnOnce() -> B) -> Self::Pick<A, B> {
        super::type_only()
    }
}

impl<T: ?Sized> Ask<T> {
    pub const NEW: Self = Self(PhantomData);

    /// Given an integer literal, asks so that no answer settles a part of the type. See [`Confirmed`].
    #[inline]
    pub fn open<When>(self, _: When) -> Ask<T, When> {
        Ask(PhantomData)
    }
}

/// Holds where `Is<Question>` does. If that has one impl for an open type, rustc infers the type from
/// it. With an integer for `When` there are two, until all else is inferred and the integer is `i32`.
pub trait Confirmed<Question, When> {}

impl<T: ?Sized + Is<Question>, Question> Confirmed<Question, ()> for T {}
impl<T: ?Sized + Is<Question>, Question> Confirmed<Question, i32> for T {}
impl<T: ?Sized + Is<Question>, Question> Confirmed<Question, u8> for T {}

pub trait Is<Question> {}

pub struct Copyable;
pub struct Dereferenced;

impl<T: Copy> Is<Copyable> for T {}
impl<T: ?Sized + Deref> Is<Dereferenced> for T {}

/// Asks about the type of a place.
#[inline]
pub fn ask<T: ?Sized>(_: *const T) -> Ask<T> {
    Ask::NEW
}

impl<T> Ty<T> {
    #[inline]
    pub fn ask(self) -> Ask<T> {
        Ask::NEW
    }
}

impl<T, const I: usize> Slot<T, I> {
    #[inline]
    pub fn ask(self) -> Ask<T> {
        Ask::NEW
    }
}

/// Asks about the type of a place without evaluating the place.
#[doc(hidden)]
#[macro_export]
macro_rules! __ask {
    ($place:expr) => {{
        let asked = $crate::expansion::Ask::NEW;
        $crate::__typed!(asked.about(&raw const $place););
        asked.open(0)
    }};
}

impl<T: ?Sized> Ask<T> {
    pub fn about(self, _: *const T) {}
}

impl<T: ?Sized, When> Clone for Ask<T, When> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized, When> Copy for Ask<T, When> {}

macro_rules! questions {
    ($($(#[$doc:meta])* $name:ident: [$($generics:tt)*] $T:ty => $WHICH:literal;)*) => {
        $(
            #[allow(drop_bounds)]
            impl<When, $($generics)*> Ask<$T, When> {
                $(#[$doc])*
                #[inline]
                pub fn $name(self) -> Yes<$WHICH> {
                    Yes
                }
            }
        )*

        impl<const WHICH: u8> Yes<WHICH> {
            $(
                #[inline]
                pub fn $name(self) -> Self {
                    self
                }
            )*
        }

        /// The answers where no bounds hold. An expansion imports it.
        pub trait Otherwise: Sized {
            #[inline]
            fn unless_tuple(self) -> Self {
                self
            }

            $(
                #[inline]
                fn $name(self) -> Self {
                    self
                }
            )*
        }
    };
}

questions! {
    copy: [T: Confirmed<Copyable, When>] T => 0;
    /// Of a closure: whether it was coerced to a function pointer.
    pointer: [T: core::fmt::Pointer] T => 0;
    /// A `&mut`, which passing by value may only reborrow.
    or_unique: [T: ?Sized] &mut T => 0;
    /// Operators and formatting are built in for it, and so keep no address.
    primitive: [T: Primitive] T => 0;
    derefs: [T: ?Sized + Confirmed<Dereferenced, When>] T => 0;
    or_drops: [T: ?Sized + Drop] T => 0;
    machine: [M: Lowered] M => 0;
    or_pinned_machine: [P: Deref<Target: Lowered>] Pin<P> => 1;
    /// It can stand for "no output yet" at no cost.
    blank: [T: Blank] T => 0;
    or_tried: [T: Tried] T => 1;
}

impl<T: ?Sized, When> Otherwise for Ask<T, When> {}

/// Turns a tuple into a type of which every answer is no. Its parts may be too open to be asked about.
macro_rules! tuples {
    () => {};
    ($First:ident $($Other:ident)*) => {
        impl<When, $First, $($Other),*> Ask<($First, $($Other),*), When> {
            #[inline]
            pub fn unless_tuple(self) -> Ask<str> {
                Ask::NEW
            }
        }

        tuples!($($Other)*);
    };
}

tuples!(A B C D E F G H I J K L);

impl<const WHICH: u8> Yes<WHICH> {
    #[inline]
    pub fn or<A>(self, _: A) -> Self {
        self
    }
}

impl<T: ?Sized, When> Ask<T, When> {
    #[inline]
    pub fn or<A>(self, other: A) -> A {
        other
    }
}

/// The types of `?`, and what it gives on each.
#[diagnostic::on_unimplemented(
    message = "the type that `?` gives on `{Self}` is not known",
    note = "write `let value: Type = ..?;`"
)]
pub trait Tried {
    type Value;
}

impl<T> Tried for Option<T> {
    type Value = T;
}

impl<T, E> Tried for Result<T, E> {
    type Value = T;
}

impl<B, C> Tried for ControlFlow<B, C> {
    type Value = C;
}

impl<T> Ask<T> {
    /// How a step returns this type, given the answer of `blank` and `or_tried`.
    #[inline]
    pub fn exit<A, Wrapper>(self, _: A) -> Carry<T, A, Wrapper> {
        Carry::NEW
    }
}

pub trait Primitive {}

macro_rules! primitives {
    ($($T:ty),*) => { $(impl Primitive for $T {})* };
}

primitives!((), bool, char, f32, f64, core::time::Duration);
primitives!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
impl<T: ?Sized> Primitive for &T {}
impl<T: ?Sized> Primitive for &mut T {}
impl<T: Primitive> Primitive for Option<T> {}
impl<T: Primitive, const N: usize> Primitive for [T; N] {}
impl<A: Primitive, B: Primitive> Primitive for (A, B) {}
