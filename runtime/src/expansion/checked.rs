//! What the checked copy of a body is made of. Only what the step function shares with it ever runs.

use super::{Answer, Binding, Held, In, Not, Peeked, Shown, Ty, Yes, type_only};
use core::convert::Infallible;
use core::marker::PhantomData;
use core::ops::Deref;
use core::pin::Pin;
use core::task::{Context, Poll};

/// Stands beside a held value for as long as that has its slot. It cannot be copied, so rustc sees a
/// later use even of a value that can.
pub struct HasSlot;

/// A temporary or an operand that a state holds only if the answer is yes. Otherwise its variable lasts longer than it
/// does, and must not count against the auto traits of the copy.
pub struct Passing<T, A = Not<Yes>> {
    pub value: T,
    _is_held: PhantomData<A>,
}

pub fn passing<T>(_: T) -> Passing<T> {
    type_only()
}

pub fn passed<T>(passing: Passing<T>) -> T {
    passing.value
}

// SAFETY: [auto traits] No value of this type is ever made.
unsafe impl<T, A: Answer<Pick<T, ()>: Send>> Send for Passing<T, A> {}
// SAFETY: [auto traits] As above.
unsafe impl<T, A: Answer<Pick<T, ()>: Sync>> Sync for Passing<T, A> {}

/// Needs what `T` borrows until it is gone, even if that is by unwinding.
pub struct Needed<T>(pub T);

impl<T> Drop for Needed<T> {
    fn drop(&mut self) {}
}

/// A temporary that is about to be filled.
pub struct Temporary<'a, T>(pub &'a mut T);

impl<'a, T> Temporary<'a, T> {
    /// `&value`. The last argument gives up what shares its bytes.
    pub fn put_ref(self, _: T, (): ()) -> &'a T {
        type_only()
    }

    /// `&mut value`, likewise.
    pub fn put_mut(self, _: T, (): ()) -> &'a mut T {
        type_only()
    }
}

/// Has the signature of `Pin::new_unchecked`, so that it coerces alike.
pub fn pin<Ptr: Deref>(_: Ptr) -> Pin<Ptr> {
    type_only()
}

/// A future, whose `IntoFuture` has been used already.
pub struct Polled<F>(pub F);

impl<F: Future> Future for Polled<F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<F::Output> {
        type_only()
    }
}

/// A guard that has taken a variable, for code that the step function runs on its own guard.
pub fn guard<T>(_: T) -> Held<T, 0> {
    type_only()
}

/// Another place of the same type.
pub fn somewhere<'a, T: ?Sized>(_: *const T) -> &'a mut T {
    type_only()
}

/// A variable as a format string further on sees it.
pub fn peeked<'a, T>(_: &T) -> &'a T {
    type_only()
}

/// A scrutinee, which stays borrowed while a guard that awaits looks at its parts.
pub fn looked_at<T>(_: &T) -> &In<T> {
    type_only()
}

/// What the guard sees of a binding, with the type that the step gives it.
impl<'a, T: ?Sized> Binding<&T, &'a T> {
    pub fn in_guard(self, _: &'a T) -> Peeked<&'a T> {
        type_only()
    }
}

impl<'a, T: ?Sized> Binding<&mut T, &'a T> {
    pub fn in_guard(self, _: &'a T) -> Peeked<&'a mut T> {
        type_only()
    }
}

/// A binding that is no reference of its own is seen where it lies.
pub trait InPlace: Sized {
    fn in_guard<T>(self, found: &T) -> &T {
        found
    }
}

impl<Wanted, Found> InPlace for Binding<Wanted, Found> {}

/// A variable as the format string of an unknown macro sees it, with the type that the step gives it.
pub fn showing<T>(_: &T) -> Shown<'_, T> {
    type_only()
}

/// A value that is typed without regard to the type which is expected of it, as it is in the step.
pub struct Unexpected<T>(pub T);

impl<T> Unexpected<T> {
    #[inline]
    pub fn value(self) -> T {
        self.0
    }
}

/// Passes on an argument. The second operand names what the call reads after it.
pub fn then<T>(argument: T, (): ()) -> T {
    argument
}

impl<T> Ty<T> {
    /// The same for a value that is coerced to this type.
    pub fn then(self, value: T, (): ()) -> T {
        value
    }
}

/// A receiver while the arguments of its call are evaluated: a borrow if the answer is yes, or else the value.
pub struct Early<'a, A: Answer, T>(A::Pick<&'a (), T>);

impl<A: Answer> Ty<A> {
    pub fn passing<T>(self, _: T) -> Passing<T, A> {
        type_only()
    }

    pub fn moved_early<'a, T>(self, _: T) -> Early<'a, A, T> {
        type_only()
    }

    /// A closure can borrow a packed field, which a reference cannot.
    pub fn lent_early<'a, T>(self, _: impl Fn() + 'a) -> Early<'a, A, T> {
        type_only()
    }

    pub fn moved_back<T>(self, _: Early<'_, A, T>) -> T {
        type_only()
    }

    /// If the answer is yes, rustc borrow-checks nothing after this call.
    pub fn unless_yes(self) -> A::Pick<Infallible, ()> {
        type_only()
    }

    pub fn unless_no(self) -> A::Pick<(), Infallible> {
        type_only()
    }
}

/// Moves `$place` out, unless the call `$borrows` its `$receiver`, which is that place or lies behind it.
#[doc(hidden)]
#[macro_export]
macro_rules! __move_early {
    ($borrows:ident, $place:expr, $receiver:expr) => {
        if false {
            $crate::__ty!($borrows).unless_yes();
            $crate::__ty!($borrows).moved_early($place)
        } else {
            $crate::__ty!($borrows).unless_no();
            $crate::__ty!($borrows).lent_early(|| _ = &raw const $receiver)
        }
    };
}

/// Undoes `move_early!`.
#[doc(hidden)]
#[macro_export]
macro_rules! __move_back {
    ($borrows:ident, $place:expr, $moved:expr) => {
        match $moved {
            __explicit_moved if false => {
                $crate::__ty!($borrows).unless_yes();
                $place = $crate::__ty!($borrows).moved_back(__explicit_moved);
            }
            __explicit_moved => _ = $crate::__ty!($borrows).unless_no(),
        }
    };
}

/// The value of a temporary if that `$keeps` it. Otherwise the value goes to `$aside`, and this is one
/// of its type that borrows nothing.
#[doc(hidden)]
#[macro_export]
macro_rules! __set_aside {
    ($keeps:ident, $aside:ident, $value:expr) => {
        match $value {
            __explicit_value if false => {
                $crate::__ty!($keeps).unless_no();
                __explicit_value
            }
            __explicit_value => {
                $crate::__ty!($keeps).unless_yes();
                $aside = $crate::expansion::passing(__explicit_value);
                $crate::__anything!()
            }
        }
    };
}

/// `$call`. Unless its receiver `$keeps` its value, that value is needed until there is a result, and rustc
/// relates its lifetimes by the same call on it. That one lies on a path of its own, since `$call` may not return.
#[doc(hidden)]
#[macro_export]
macro_rules! __call_aside {
    ($keeps:ident = $answer:expr, $aside:ident, $result:ident, $call:expr, $again:expr) => {
        $crate::expansion::after(
            ($crate::expansion::after(
                if false {
                    $crate::__ty!($keeps).unless_yes();
                    $crate::expansion::Needed($aside)
                } else {
                    $crate::__ty!($keeps).unless_no();
                    $crate::expansion::type_only()
                },
                match $call {
                    __explicit_result if false => {
                        $crate::__ty!($keeps).unless_no();
                        $result = $crate::expansion::ManuallyDrop::new(__explicit_result);
                    }
                    __explicit_result => {
                        $crate::__ty!($keeps).unless_yes();
                        // A borrow ends at the first point where nothing needs it, so the two overlap.
                        $result = $crate::expansion::type_only();
                        $crate::expansion::forget(__explicit_result);
                    }
                },
            ),)
                .0 = if false {
                $crate::__typed!($keeps.is($answer););
                $crate::__ty!($keeps).unless_yes();
                $result = $crate::expansion::ManuallyDrop::new($again);
                loop {}
            },
            $crate::expansion::ManuallyDrop::into_inner($result),
        )
    };
}

/// The type of a place, without its lifetimes.
#[doc(hidden)]
#[macro_export]
macro_rules! __type_of_place {
    ($place:expr) => {{
        let ty = $crate::expansion::Ty::NEW;
        $crate::__typed!(ty.same($crate::expansion::type_of(&$place).itself()););
        ty
    }};
}

/// Passes on a value that is evaluated after another.
#[inline]
pub fn after<First, T>(_: First, value: T) -> T {
    value
}

/// Passes on a value that a macro is taken to move. rustc lets nothing borrow the field.
#[repr(Rust, packed)]
pub struct MacroMustMove<T>(pub T);

/// Has rustc check the copy against the arguments and the output of the original, and gives its type.
#[inline]
pub fn check<A, N: Future, C: Future<Output = N::Output>>(
    _original: &impl Fn(A) -> N,
    _checked: impl Fn(A) -> C,
) -> PhantomData<C> {
    PhantomData
}

/// A value of any type. rustc would take a call that returns an empty type to diverge, and check
/// nothing after it.
#[doc(hidden)]
#[macro_export]
macro_rules! __anything {
    () => {
        match $crate::expansion::type_only() {
            $crate::expansion::Some(value) => value,
            $crate::expansion::None => $crate::expansion::type_only(),
        }
    };
}

/// Declares variables ahead. One that is used in the input of a macro may never get a type.
#[doc(hidden)]
#[macro_export]
macro_rules! __ahead {
    ($($name:ident),*) => {
        $(let mut $name;)*
        $crate::__typed!($($name = $crate::expansion::unreachable();)*);
    };
}

/// Compiles only if nothing borrows a held value. Given its [`HasSlot`], it also requires that
/// nothing uses the value before it is assigned again. A unit struct of that name has no address.
#[doc(hidden)]
#[macro_export]
macro_rules! __vacate {
    ($held:expr) => {
        $crate::__typed!(&raw const $held;);
        $held = $crate::__anything!();
        $crate::expansion::forget($held);
    };
    ($held:expr, $has_slot:ident) => {
        $crate::__typed!(&raw const $held;);
        ($held, $has_slot) = $crate::__anything!();
        $crate::expansion::forget(($held, $has_slot));
    };
}

/// Gives up a temporary, unless its call `$borrows` it.
#[doc(hidden)]
#[macro_export]
macro_rules! __vacate_unless {
    ($borrows:ident, $held:expr) => {
        if false {
            $crate::__ty!($borrows).unless_yes();
            $crate::__vacate!($held);
        } else {
            $crate::__ty!($borrows).unless_no();
        }
    };
}

/// Compiles only if no macro and no glob import has given these names another meaning here.
#[doc(hidden)]
#[macro_export]
macro_rules! __unshadowed {
    ($($name:ident),*) => {
        $(use $name as _;)*
    };
}
