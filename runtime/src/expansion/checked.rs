//! What the checked copy of a body is made of. None of it runs.

use super::ghost;
use core::pin::Pin;

/// A held value. It is never `Copy`, so rustc sees each use of one whose slot has been given up.
pub struct Own<T> {
    pub value: T,
}

pub fn own<T>(value: T) -> Own<T> {
    Own { value }
}

impl<T> Own<T> {
    /// `&value`, for a temporary. The last argument gives up what shares its bytes.
    pub fn put_ref(&mut self, _: T, (): ()) -> &T {
        ghost()
    }

    /// `&mut value`, likewise.
    pub fn put_mut(&mut self, _: T, (): ()) -> &mut T {
        ghost()
    }
}

pub fn pin<T>(_: &mut T) -> Pin<&mut T> {
    ghost()
}

/// A variable as a guard that awaits sees it, or a format string further on.
pub fn peeked<'a, T>(_: &T) -> &'a T {
    ghost()
}

/// Passes on a value that a macro is taken to move. rustc lets nothing borrow the field.
#[repr(Rust, packed)]
pub struct MacroMustMove<T>(pub T);

/// Has rustc check the copy against the arguments and the output of the original.
#[inline]
pub fn check<A, N: Future, C: Future<Output = N::Output>>(
    _original: &impl Fn(A) -> N,
    _checked: impl Fn(A) -> C,
) {
}

/// Compiles only if nothing borrows these held values, or uses them before they are assigned again.
#[doc(hidden)]
#[macro_export]
macro_rules! __vacate {
    ($($held:ident),*) => {{
        $($held = $crate::expansion::ghost(); $crate::expansion::forget($held);)*
    }};
}

/// Compiles only if nothing borrows these held values.
#[doc(hidden)]
#[macro_export]
macro_rules! __unborrowed {
    ($($held:ident),*) => {{
        $($held = $crate::expansion::ghost();)*
    }};
}

/// Compiles only if no macro and no glob import has given these names another meaning here.
#[doc(hidden)]
#[macro_export]
macro_rules! __unshadowed {
    ($($name:ident),*) => {
        $(use $name as _;)*
    };
    // The path of this macro is such a name.
    (in $value:expr) => {
        $value
    };
}
