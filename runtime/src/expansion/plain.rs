//! What the statements of a named enum call. None of it is `unsafe`.

use super::Ty;
use super::order::Scalar;
use core::mem::needs_drop;

/// A closure that calls a method on a temporary of type `T`. It has something to drop only if the
/// method moves the temporary, which then need not outlast the call.
#[inline]
#[track_caller]
pub fn moving<T, C>(_: Ty<T>, call: C) -> C {
    const {
        assert!(
            needs_drop::<C>() || !needs_drop::<T>(),
            "this call only borrows its receiver, a temporary that lives across an await: \
             bind the receiver first, with `let receiver: Type = ..;`"
        );
    }
    call
}

/// The operands of `+=` or a relative, if rustc evaluates the right one first.
#[diagnostic::on_unimplemented(
    message = "the left side of this operator is evaluated before its right side awaits",
    label = "bind the awaited value with `let` first"
)]
pub trait PrimitiveOperand {}

impl<T: Scalar> PrimitiveOperand for T {}

pub fn require_primitive_operands<L: PrimitiveOperand, R: PrimitiveOperand>(_: *const L, _: R) {}

/// The type on which `?` gives a `T`, in a function that returns `Self`.
#[diagnostic::on_unimplemented(
    message = "the type of a boxed future's output is not known",
    note = "write `let output: Type = future.await;`"
)]
pub trait Holding<T> {
    type Type;
}

impl<T, U, E> Holding<T> for Result<U, E> {
    type Type = Result<T, E>;
}

impl<T, U> Holding<T> for Option<U> {
    type Type = Option<T>;
}

// Each of these passes a held value to the next state. If that does not compile, rustc names the
// macro that the binding is in, and so says what to do.

#[doc(hidden)]
#[macro_export]
macro_rules! if_a_call_moves_it_put_the_receiver_in_braces_and_if_it_is_borrowed_remove_name {
    ($value:expr) => {
        match $value {
            kept => kept,
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! if_a_part_is_moved_take_the_whole_apart_with_let {
    ($value:expr) => {
        match $value {
            kept => kept,
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! to_borrow_across_an_await_remove_name_or_use_cargo_fsm_eject {
    ($value:expr) => {
        match $value {
            kept => kept,
        }
    };
}

pub use {
    if_a_call_moves_it_put_the_receiver_in_braces_and_if_it_is_borrowed_remove_name,
    if_a_part_is_moved_take_the_whole_apart_with_let,
    to_borrow_across_an_await_remove_name_or_use_cargo_fsm_eject,
};

#[cfg(feature = "alloc")]
pub use alloc::boxed::Box;
