//! Binds parts of a held value by a pattern, and leaves the rest where it is.
//!
//! The pattern is matched against a reference, so each name is bound to a reference. A copy of the
//! match that never runs tells which type the name would have had. If that is the same type, the
//! name was a reference anyway; otherwise its value is read out.

use super::Ty;
use core::marker::PhantomData;
use core::ops::Deref;

/// Wraps a scrutinee, so that a pattern meets it at its own type.
#[repr(transparent)]
pub struct In<T>(pub T);

/// # Safety
/// [parts] `place` owns a value, and only what the original pattern could change is changed.
#[inline]
pub unsafe fn open<'a, T>(place: *const T) -> &'a mut In<T> {
    &mut *place.cast_mut().cast()
}

/// The same for a pattern with `ref mut`. The place keeps its lifetimes, so that rustc sees what is
/// stored in it.
///
/// # Safety
/// [parts] As for [`open`].
#[inline]
pub unsafe fn open_mut<'a, T>(place: *mut T) -> &'a mut In<T> {
    &mut *place.cast()
}

/// A name of type `Wanted`, which the pattern bound as a `Found`.
pub struct Binding<Wanted, Found>(PhantomData<fn(Wanted, Found)>);

#[inline]
pub fn binding<Wanted, Found>(_: Ty<Wanted>, _: &Found) -> Binding<Wanted, Found> {
    Binding(PhantomData)
}

/// A binding as a match guard sees it.
pub struct Peeked<T>(pub T);

impl<T> Deref for Peeked<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> Binding<T, T> {
    #[inline]
    pub unsafe fn bind(self, found: T) -> T {
        found
    }

    #[inline]
    pub unsafe fn peek(self, found: &T) -> Peeked<T> {
        Peeked((&raw const *found).read())
    }
}

/// What a binding does if it is no reference of its own.
pub trait ByValue<T, Found: Deref<Target = T>>: Sized {
    /// # Safety
    /// [parts] The part is marked as moved afterwards.
    #[inline]
    unsafe fn bind(self, found: Found) -> T {
        (&raw const *found).read()
    }

    /// # Safety
    /// [parts] The result is used only in the guard of this pattern.
    #[inline]
    unsafe fn peek<'a>(self, found: &Found) -> &'a T {
        &*core::ptr::from_ref::<T>(found)
    }
}

impl<T, Found: Deref<Target = T>> ByValue<T, Found> for Binding<T, Found> {}

/// The value that `name` has when `pattern` is matched against `place`.
#[doc(hidden)]
#[macro_export]
macro_rules! __bind {
    (@ask $name:ident in $pattern:pat = $place:expr) => {{
        let wanted = $crate::expansion::Ty::NEW;
        $crate::__typed!(if let $pattern = $place { wanted.is($name) });
        $crate::expansion::binding(wanted, &$name)
    }};
    ($name:ident in $pattern:pat = $place:expr) => {
        {
            use $crate::expansion::ByValue as _;
            $crate::__bind!(@ask $name in $pattern = $place).bind($name)
        }
    };
}

/// Derefs to that value, without moving it.
#[doc(hidden)]
#[macro_export]
macro_rules! __peek {
    ($name:ident in $pattern:pat = $place:expr) => {
        {
            use $crate::expansion::ByValue as _;
            $crate::__bind!(@ask $name in $pattern = $place).peek(&$name)
        }
    };
}

/// Fails the build if a binding moved out of a value that is used again.
#[inline]
pub fn is_copied<T>(_: &T) {
    const {
        assert!(
            !core::mem::needs_drop::<T>(),
            "#[explicit_fsm] cannot move out of this value here: move it with `let` before the `match`"
        )
    };
}
