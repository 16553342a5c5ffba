//! Hands a held value to a closure or an async block.

use super::{Ask, Destroy, Flag, Held, Ty};
use core::mem::needs_drop;

/// A variable that a closure uses by value. The closure names it as `.0`.
#[repr(transparent)]
pub struct Captured<T>(pub T);

/// A closure without `move` borrows what it can copy or reborrow, and takes anything else.
macro_rules! borrowed {
    ($([$($generics:tt)*] $T:ty, $TRY:literal;)*) => {$(
        impl<$($generics)*> Ask<$T, $TRY> {
            /// # Safety
            /// [owned] The original closure captures this variable.
            #[inline]
            pub unsafe fn capture<'a, const I: usize, F: Flag, R: Destroy<$T>>(&self, held: &Held<$T, I, F, R>) -> &'a mut Captured<$T> {
                &mut *held.ptr.cast()
            }
        }
    )*};
}

borrowed! {
    [T: Copy] T, 0;
    ['r, T: ?Sized] &'r mut T, 1;
}

impl<T> Ask<T, 2> {
    /// # Safety
    /// [owned] The original closure captures this variable.
    #[inline]
    pub unsafe fn capture<const I: usize, F: Flag, R: Destroy<T>>(
        &self,
        held: &Held<T, I, F, R>,
    ) -> Captured<T> {
        Captured(held.take())
    }
}

impl<Closure> Ty<Closure> {
    /// Fails the build if a `move` closure takes only some fields of a value with a destructor.
    #[inline]
    pub fn takes_all_of<T>(self, _: *const T) {
        const {
            assert!(
                !needs_drop::<T>()
                    || (needs_drop::<Closure>() && size_of::<Closure>() == size_of::<T>()),
                "#[explicit_fsm] cannot move single fields of a held value into a `move` closure: \
                 bind the fields with `let` before the closure, or write `let _ = &value;` in it"
            );
        }
    }
}

/// Checks a `move` closure that uses `$place` as the given one uses `$whole.value`.
#[doc(hidden)]
#[macro_export]
macro_rules! __takes_all {
    ($place:expr, |$whole:ident| $uses:block) => {
        let closure = $crate::expansion::Ty::NEW;
        $crate::__typed! {
            let $whole = $crate::expansion::receiver(&raw const $place);
            closure.is(move || {
                return;
                $uses
            });
        }
        closure.takes_all_of(&raw const $place);
    };
}
