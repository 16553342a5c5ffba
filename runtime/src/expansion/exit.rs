//! How a step returns, such that `?` and macros like `bail!` work as they are written.
//!
//! A step returns a carrier: the output where the function ends, and a blank where it moves on to
//! another state. A `return` that a macro hides type-checks only if it means what it meant before.

use super::{Ask, Yes};
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::ControlFlow;
use core::task::Poll;

pub trait Exit {
    type Output;
    type Carrier;

    fn carry(output: Self::Output) -> Self::Carrier;

    /// # Safety
    /// [carrier] The step that returns it records where it leads.
    unsafe fn blank() -> Self::Carrier;

    /// # Safety
    /// [carrier] `carrier` is not a blank.
    unsafe fn open(carrier: Self::Carrier) -> Self::Output;
}

/// An output that only [`Exit::carry`] can make.
pub struct ReturnHiddenInAMacro<T>(MaybeUninit<T>);

/// Carries a `T`. `How` is the answer of `blank` and `or_tried` about it.
pub struct Carry<T, How>(PhantomData<fn(T, How) -> T>);

impl<T, How> Carry<T, How> {
    pub(super) const NEW: Self = Self(PhantomData);
}

/// Carries any type.
type Wrap<T> = Carry<T, Ask<T>>;

/// Types with a value that costs nothing to make, and so can carry themselves.
pub trait Blank {
    const BLANK: Self;
}

macro_rules! blanks {
    ($([$($T:ident)?] $Type:ty = $blank:expr;)*) => {
        $(impl<$($T)?> Blank for $Type { const BLANK: Self = $blank; })*
    };
}

blanks! {
    [] () = (); [] bool = false;
    [] u8 = 0; [] u16 = 0; [] u32 = 0; [] u64 = 0; [] usize = 0;
    [] i8 = 0; [] i16 = 0; [] i32 = 0; [] i64 = 0; [] isize = 0;
    [T] Poll<T> = Poll::Pending; [E] Result<(), E> = Ok(());
}

impl<T: Blank> Exit for Carry<T, Yes<0>> {
    type Output = T;
    type Carrier = T;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn carry(output: T) -> T {
        output
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn blank() -> T {
        T::BLANK
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn open(carrier: T) -> T {
        carrier
    }
}

impl<T> Exit for Carry<Option<T>, Yes<1>> {
    type Output = Option<T>;
    type Carrier = Option<T>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn carry(output: Option<T>) -> Option<T> {
        output
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn blank() -> Option<T> {
        None
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn open(carrier: Option<T>) -> Option<T> {
        carrier
    }
}

/// The types of `?` that wrap only what they go on with.
macro_rules! residuals {
    ($($Output:ty => $Carrier:ty, $Go:path, $Stop:path;)*) => {$(
        impl<T, E> Exit for Carry<$Output, Yes<1>> {
            type Output = $Output;
            type Carrier = $Carrier;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn carry(output: $Output) -> $Carrier {
                match output {
                    $Go(value) => $Go(Wrap::<T>::carry(value)),
                    $Stop(residual) => $Stop(residual),
                }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            unsafe fn blank() -> $Carrier {
                $Go(Wrap::<T>::blank())
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            unsafe fn open(carrier: $Carrier) -> $Output {
                match carrier {
                    $Go(value) => $Go(Wrap::<T>::open(value)),
                    $Stop(residual) => $Stop(residual),
                }
            }
        }

    )*};
}

residuals! {
    Result<T, E> => Result<ReturnHiddenInAMacro<T>, E>, Ok, Err;
    ControlFlow<E, T> => ControlFlow<E, ReturnHiddenInAMacro<T>>, ControlFlow::Continue, ControlFlow::Break;
}

impl<T> Exit for Wrap<T> {
    type Output = T;
    type Carrier = ReturnHiddenInAMacro<T>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn carry(output: T) -> Self::Carrier {
        ReturnHiddenInAMacro(MaybeUninit::new(output))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn blank() -> Self::Carrier {
        ReturnHiddenInAMacro(MaybeUninit::uninit())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn open(carrier: Self::Carrier) -> T {
        carrier.0.assume_init()
    }
}

pub trait Returns {
    type Output;
}

impl<T> Returns for fn() -> T {
    type Output = T;
}

/// `!`, which stable Rust lets only a function return.
pub type Never = <fn() -> ! as Returns>::Output;

/// Holds a macro that the lowering takes to diverge to that.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn never(never: Never) -> ! {
    never
}

/// How a step returns the output type. The questions that follow it are those to ask of it.
#[doc(hidden)]
#[macro_export]
macro_rules! __exit {
    ($Output:ty $(, $question:ident)*) => {{
        let output = $crate::expansion::Ask::<$Output>::NEW;
        output.exit(output$(.$question())*)
    }};
}
