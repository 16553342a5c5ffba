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

impl<Witness> Ty<Witness> {
    /// Fails the build if a `move` closure leaves something of a value with a destructor.
    #[inline]
    pub fn takes_all_of<T>(self, _: *const T) {
        const {
            assert!(
                !needs_drop::<T>() || size_of::<Witness>() <= size_of::<T>(),
                "#[explicit_fsm] cannot move single fields of a held value into a `move` closure: \
                 bind the fields with `let` before the closure, or write `let _ = &value;` in it"
            );
        }
    }
}

/// Checks a `move` closure that uses `$place` as the given one uses `$whole`. The witness is a future
/// that has room for the value, and a tag, if the closure leaves anything to drop.
#[doc(hidden)]
#[macro_export]
macro_rules! __takes_all {
    ($place:expr, |$whole:ident| $uses:block) => {
        let (value, witness) = ($crate::expansion::Ty::NEW, $crate::expansion::Ty::NEW);
        $crate::__typed! {
            value.is($place);
            witness.is(async {
                let mut $whole = $crate::__ty!(value).ghost();
                $crate::expansion::forget(move || {
                    return;
                    $uses
                });
                $crate::expansion::pending::<()>().await;
            });
        }
        witness.takes_all_of(&raw const $place);
    };
}
