//! How a step returns, such that `?` and macros like `bail!` work as they are written.
//!
//! A step returns a carrier: the output where the function ends, and a blank where it moves on to
//! another state. A `return` that a macro hides type-checks only if it means what it meant before.

use super::Ask;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::ControlFlow;
use core::task::Poll;

pub trait Exit {
    type Output;
    type Carrier;

    fn carry(output: Self::Output) -> Self::Carrier;

    fn blank() -> Self::Carrier;

    /// # Safety
    /// [carrier] `carrier` is not a blank.
    unsafe fn open(carrier: Self::Carrier) -> Self::Output;
}

/// An output that only [`Exit::carry`] can make.
pub struct ReturnHiddenInAMacro<T>(MaybeUninit<T>);

/// Carries a `T`. `HOW` is the try at which [`Ask`] found it.
pub struct Carry<T, const HOW: u8>(PhantomData<fn(T) -> T>);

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
    [T] Option<T> = None; [T] Poll<T> = Poll::Pending; [E] Result<(), E> = Ok(());
}

impl<T: Blank> Exit for Carry<T, 0> {
    type Output = T;
    type Carrier = T;

    #[inline]
    fn carry(output: T) -> T {
        output
    }

    #[inline]
    fn blank() -> T {
        T::BLANK
    }

    #[inline]
    unsafe fn open(carrier: T) -> T {
        carrier
    }
}

impl<T: Blank> Ask<T, 0> {
    #[inline]
    pub fn exit(&self) -> Carry<T, 0> {
        Carry(PhantomData)
    }
}

/// The types of `?` that wrap only what they go on with.
macro_rules! residuals {
    ($($Output:ty => $Carrier:ty, $Go:path, $Stop:path;)*) => {$(
        impl<T, E> Exit for Carry<$Output, 1> {
            type Output = $Output;
            type Carrier = $Carrier;

            #[inline]
            fn carry(output: $Output) -> $Carrier {
                match output {
                    $Go(value) => $Go(Carry::<T, 2>::carry(value)),
                    $Stop(residual) => $Stop(residual),
                }
            }

            #[inline]
            fn blank() -> $Carrier {
                $Go(Carry::<T, 2>::blank())
            }

            #[inline]
            unsafe fn open(carrier: $Carrier) -> $Output {
                match carrier {
                    $Go(value) => $Go(Carry::<T, 2>::open(value)),
                    $Stop(residual) => $Stop(residual),
                }
            }
        }

        impl<T, E> Ask<$Output, 1> {
            #[inline]
            pub fn exit(&self) -> Carry<$Output, 1> {
                Carry(PhantomData)
            }
        }
    )*};
}

residuals! {
    Result<T, E> => Result<ReturnHiddenInAMacro<T>, E>, Ok, Err;
    ControlFlow<E, T> => ControlFlow<E, ReturnHiddenInAMacro<T>>, ControlFlow::Continue, ControlFlow::Break;
}

/// Reached where the first try is skipped, as `Result<impl Trait, E>` must not be taken for
/// `Result<(), E>`.
impl<T> Ask<Option<T>, 1> {
    #[inline]
    pub fn exit(&self) -> Carry<Option<T>, 0> {
        Carry(PhantomData)
    }
}

impl<T> Exit for Carry<T, 2> {
    type Output = T;
    type Carrier = ReturnHiddenInAMacro<T>;

    #[inline]
    fn carry(output: T) -> Self::Carrier {
        ReturnHiddenInAMacro(MaybeUninit::new(output))
    }

    #[inline]
    fn blank() -> Self::Carrier {
        ReturnHiddenInAMacro(MaybeUninit::uninit())
    }

    #[inline]
    unsafe fn open(carrier: Self::Carrier) -> T {
        carrier.0.assume_init()
    }
}

impl<T> Ask<T, 2> {
    #[inline]
    pub fn exit(&self) -> Carry<T, 2> {
        Carry(PhantomData)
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
#[inline]
pub fn never(never: Never) -> ! {
    never
}
