//! Hands a held value to a closure or an async block.

use super::{Answer, Ask, Destroy, Duty, Flag, Held, Ty, Yes};
use core::mem::needs_drop;

/// A variable that a closure uses by value. The closure names it as `.0`. A borrow of `.1` keeps a
/// macro from moving a reference to it into a further closure.
#[repr(transparent)]
pub struct Captured<T>(pub T, pub ());

/// A closure without `move` borrows what it can copy or reborrow, and takes anything else.
impl Yes {
    /// # Safety
    /// [owned] The closure of the checked copy captures this variable.
    #[inline]
    pub unsafe fn capture<'a, T, const I: usize, F: Flag, R: Destroy<T>, D: Duty>(
        self,
        held: &Held<T, I, F, R, D>,
    ) -> &'a mut Captured<T> {
        &mut *held.ptr().cast()
    }
}

impl<T, When> Ask<T, When> {
    /// # Safety
    /// [owned] The closure of the checked copy captures this variable.
    #[inline]
    pub unsafe fn capture<const I: usize, F: Flag, R: Destroy<T>, D: Duty>(
        self,
        held: &Held<T, I, F, R, D>,
    ) -> Captured<T> {
        Captured(held.take(), ())
    }
}

/// Lets a closure reborrow through the first field for longer than the pair lasts.
///
/// # Safety
/// [lifetimes] Once the pair is gone, only what its first field pointed at is used.
#[inline]
pub unsafe fn lent<'a, R>(pair: *mut (R, ())) -> &'a mut (R, ()) {
    &mut *pair
}

/// Makes `*$name.0` the target of the reference `$name`. A closure captures through that place just
/// what it would of a variable. One with `move` takes `$name`, which the last borrow forbids.
#[doc(hidden)]
#[macro_export]
macro_rules! __lend {
    ($name:ident) => {
        let mut pair = ($name, ());
        let $name = $crate::expansion::lent(&raw mut pair);
        let _no_macro_may_move_this_into_a_closure = $crate::expansion::stays(&$name.1);
    };
}

/// The address of a slot, as a reference that is not formed until the user's code borrows through it.
#[repr(transparent)]
pub struct LentSlot<'a, T>(pub &'a mut T, pub ());

/// # Safety
/// [lifetimes] As for [`lent`]. [owned] The checked copy has the variable in its place.
#[cfg_attr(not(debug_assertions), inline(always))]
pub unsafe fn lent_slot<'a, T>(address: *mut *mut T) -> &'a mut LentSlot<'a, T> {
    &mut *address.cast()
}

/// As `lend!`, for a held value in its slot.
#[doc(hidden)]
#[macro_export]
macro_rules! __lend_slot {
    ($name:ident = $place:expr) => {
        let mut address = &raw mut $place;
        let $name = $crate::expansion::lent_slot(&raw mut address);
        let _no_macro_may_move_this_into_a_closure = $crate::expansion::stays(&$name.1);
    };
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

impl<T> Ty<T> {
    pub fn given_to(self, _: impl FnOnce(T)) {}
}

/// Compiles only if a `move` closure can take a field of the type `$owner` alone. It takes all of a
/// packed struct, which then has no field to assign to, and of a union, whose field safe code cannot name.
#[doc(hidden)]
#[macro_export]
macro_rules! __takes_only {
    ($owner:ident, |$value:pat_param| $field:expr, $refill:expr) => {
        $crate::__typed! {
            // A variable of an empty type could not be given a value in code that rustc checks.
            $crate::__ty!($owner).given_to(|$value| {
                #[deny(unsafe_op_in_unsafe_fn)]
                let _ = $field;
                $crate::expansion::forget(move || _ = &raw const $field);
                $refill;
            });
        }
    };
}

/// What `is_stream!` or `logs!` offers to a macro.
pub struct Offered(pub [u8; 128]);

impl Drop for Offered {
    fn drop(&mut self) {}
}

impl<Witness> Ty<Witness> {
    #[inline]
    pub fn took_offer(self) {
        const {
            assert!(
                size_of::<Witness>() <= size_of::<Offered>(),
                "#[explicit_fsm] takes this macro for that of async-stream, which moves its variables: \
                 import it under another name"
            );
        }
    }

    #[inline]
    pub fn logged_offer(self) {
        const {
            assert!(
                size_of::<Witness>() <= size_of::<Offered>(),
                "#[explicit_fsm] takes this macro for one that logs, but it ignores a variable that a closure takes: \
                 add `move` if it has none, and write `let _ = &value;` in it"
            );
        }
    }
}

/// A future that has room for `$offered`, and a tag, unless the expression moves it.
#[doc(hidden)]
#[macro_export]
macro_rules! __offer {
    ($offered:ident, $taker:expr) => {{
        let witness = $crate::expansion::Ty::NEW;
        $crate::__typed! {
            witness.is(async {
                let $offered = $crate::expansion::Offered([0; 128]);
                $crate::expansion::forget($taker);
                $crate::expansion::pending::<()>().await;
            });
        }
        witness
    }};
}

/// Checks that a macro moves a variable that its input only borrows, as `async move` does.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_stream {
    ($($stream:tt)*) => {
        $crate::__offer!(offered, $($stream)*! { let _ = &offered; }).took_offer();
    };
}

/// Checks that a logging macro makes a `move` closure take what it formats.
#[doc(hidden)]
#[macro_export]
macro_rules! __logs {
    ($($log:tt)*) => {
        $crate::__offer!(offered, move || { $($log)*!("{}", { let _ = &offered; 0_u8 }); }).logged_offer();
    };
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
                let mut $whole = $crate::__ty!(value).type_only();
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

/// One of two values, and one of two types, by the answer to a question.
#[inline]
pub fn pick<Q: Answer, A, B>(
    answer: Q,
    yes: impl FnOnce() -> A,
    no: impl FnOnce() -> B,
) -> Q::Pick<A, B> {
    answer.pick(yes, no)
}

/// Pointers to fields, as `(a, (b, ()))`.
pub trait FieldList {
    const DESTRUCTORS: usize;
}

impl FieldList for () {
    const DESTRUCTORS: usize = 0;
}

impl<T, Others: FieldList> FieldList for (*const T, Others) {
    const DESTRUCTORS: usize = needs_drop::<T>() as usize + Others::DESTRUCTORS;
}

/// A closure drops fields in the order of their declaration, which the attribute cannot see.
#[inline]
pub fn in_one_order<Fields: FieldList>(_: Fields) {
    const {
        assert!(
            Fields::DESTRUCTORS <= 1,
            "#[explicit_fsm] cannot move two fields with destructors out of a held value into a `move` closure: \
             bind the fields with `let` before the closure"
        );
    }
}

/// Checks a struct that stands for a held value in a `move` closure, and has just these fields.
#[doc(hidden)]
#[macro_export]
macro_rules! __fields {
    ($Fields:ident { $($field:ident: $value:expr),* }) => {{
        let fields = $Fields { $($field: $value),* };
        $crate::expansion::in_one_order($crate::__fields!(@list fields $($field)*));
        fields
    }};
    (@list $fields:ident) => { () };
    (@list $fields:ident $field:ident $($others:ident)*) => {
        (&raw const $fields.$field, $crate::__fields!(@list $fields $($others)*))
    };
}
