//! Zero-sized tokens that carry inferred types from one part of an expansion to another.

use core::marker::PhantomData;

/// A type, as a value.
pub struct Ty<T> {
    pub of: PhantomData<fn(T) -> T>,
}

impl<T> Clone for Ty<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Ty<T> {}

impl<T> Ty<T> {
    pub const NEW: Self = Self { of: PhantomData };

    /// Gives `value` this type, coercing it as an argument is coerced.
    #[inline]
    pub fn check(self, value: T) -> T {
        value
    }

    /// Keeps the type that is expected of it from the expression that made it.
    pub fn itself(self) -> Self {
        self
    }

    #[inline]
    pub fn same(self, _: Self) -> Self {
        self
    }

    /// # Safety
    /// [lifetimes] `U` is `T` but for its lifetimes, which rustc has checked in the original body.
    #[inline]
    pub unsafe fn recast<U>(self, value: U) -> T {
        const { assert!(size_of::<T>() == size_of::<U>()) };
        core::mem::transmute_copy(&core::mem::ManuallyDrop::new(value))
    }

    /// Settles the type, and in code that runs, its lifetimes too.
    #[inline]
    pub fn is(self, _: T) {}

    /// In code that never runs, stands for a value of the type.
    pub fn type_only(self) -> T {
        type_only()
    }
}

/// In code that never runs, stands for a value of any type.
pub fn type_only<T>() -> T {
    unreachable()
}

/// In code that never runs, stands for a value of the type of a place.
pub fn type_only_of<T>(_: *const T) -> T {
    type_only()
}

#[cold]
pub fn unreachable() -> ! {
    unreachable!("explicit_fsm ran code that exists only to be type-checked")
}

/// Copies the type of an outer [`Ty`] without reading it, so a closure does not capture it.
#[doc(hidden)]
#[macro_export]
macro_rules! __ty {
    ($outer:ident) => {{
        #[allow(clippy::needless_update)]
        $crate::expansion::Ty { of: $crate::expansion::PhantomData, ..$outer }
    }};
}

/// Type-checks statements that never run. They are not borrow-checked and cost no code.
#[doc(hidden)]
#[macro_export]
macro_rules! __typed {
    ($($statements:tt)*) => {
        'typed: {
            break 'typed;
            $($statements)*
        }
    };
}

/// The place of one held value, of type `T`, in the machine. `I` numbers the slot.
pub struct Slot<T, const I: usize>(pub Ty<T>);

impl<T, const I: usize> Clone for Slot<T, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, const I: usize> Copy for Slot<T, I> {}

impl<T, const I: usize> Slot<T, I> {
    pub const NEW: Self = Self(Ty::NEW);

    /// A large enum has no type parameters, since rustc's work grows with their square.
    #[inline]
    pub fn unnamed(self) -> Slot<Unnamed, I> {
        Slot::NEW
    }
}

/// The type of a slot that the enum does not name.
pub enum Unnamed {}

/// Keeps the lifetimes in the slots alive to the end of a step, so that rustc rejects a slot that
/// borrows from the stack.
pub struct Live<T>(pub T);

impl<T> Drop for Live<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {}
}

impl<'step> Live<Ty<&'step ()>> {
    /// Passes on the address of a variable, if that borrows nothing from the stack of the step.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn outlasted_by<T: 'step>(&self, address: *const T) -> *const T {
        address
    }
}

/// Declares the slots of a machine.
#[doc(hidden)]
#[macro_export]
macro_rules! __slots {
    ($($slot:ident = $index:literal),* $(,)?) => {
        $(let $slot = $crate::expansion::Slot::<_, $index>::NEW;)*
        let _live = $crate::expansion::Live(($($slot,)*));
    };
}
