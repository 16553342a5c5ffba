//! How a step returns, such that `?` and macros like `bail!` work as they are written.
//!
//! A step returns a carrier: the output where the function ends, and a blank where it moves on to
//! another state. A `return` that a macro hides type-checks only if it means what it meant before.
//!
//! Where the output is wrapped, the wrapper's type stays open until all else is inferred. Otherwise a
//! macro could choose a method by it, and another in the checked copy.

use super::{Ask, Turn, Ty, Yes};
use core::marker::PhantomData;
use core::mem::{ManuallyDrop, MaybeUninit};
use core::ops::ControlFlow;
use core::task::Poll;

pub trait Exit {
    type Output;
    type Carrier;
    /// The part of the output for which the carrier has a wrapper.
    type Wrapped;

    /// # Safety
    /// [carrier] The step calls [`Turn::hides_no_return`].
    unsafe fn carry(output: Self::Output) -> Self::Carrier;

    /// # Safety
    /// [carrier] The step that returns it records where it leads.
    unsafe fn blank() -> Self::Carrier;

    /// # Safety
    /// [carrier] `carrier` is not a blank.
    unsafe fn open(carrier: Self::Carrier) -> Self::Output;
}

/// An output that only [`Exit::carry`] can make.
#[repr(transparent)]
pub struct ReturnHiddenInAMacro<T>(MaybeUninit<T>);

#[diagnostic::on_unimplemented(
    message = "#[explicit_fsm] cannot return this type of output from inside a macro",
    label = "if the macro hides a `return`, write that out"
)]
pub trait WrappedIn<Wrapper, When> {}

#[diagnostic::do_not_recommend]
impl<T> WrappedIn<ReturnHiddenInAMacro<T>, i32> for Ty<T> {}
#[diagnostic::do_not_recommend]
impl<T> WrappedIn<ReturnHiddenInAMacro<T>, u8> for Ty<T> {}

impl<T, How, W, O> Turn<'_, Carry<T, How, W, O>>
where
    Carry<T, How, W, O>: Exit,
{
    /// In code that never runs, settles the type of the wrapper. Given an integer literal, it does so
    /// after all else is inferred, as [`Confirmed`](super::Confirmed) does.
    ///
    /// # Safety
    /// [carrier] Only a step calls it. Code that could infer the wrapper could choose a method by it.
    pub unsafe fn hides_no_return<When>(self, _: When)
    where
        Ty<<Carry<T, How, W, O> as Exit>::Wrapped>: WrappedIn<W, When>,
    {
    }

    /// A list of types that are in the signature of the step. So their lifetimes outlast it.
    #[inline]
    pub fn outside<List>(self) -> Ty<List>
    where
        O: Fn(Ty<List>),
    {
        Ty::NEW
    }
}

impl<First, Others> Ty<(First, Others)> {
    #[inline]
    pub fn has(self, _: Ty<First>) -> Ty<Others> {
        Ty::NEW
    }
}

/// Carries a `T`. `How` is the answer of `blank` and `or_tried` about it.
pub struct Carry<T, How, Wrapper, Outside = ()>(PhantomData<Ty<(T, How, Wrapper, Outside)>>);

impl<T, How, Wrapper> Carry<T, How, Wrapper> {
    pub(super) const NEW: Self = Self(PhantomData);

    /// Adds the list of [`Turn::outside`]. As the parameter of a closure it need not be well-formed
    /// with the lifetimes that the machine's type gives it.
    #[inline]
    pub fn with_outside<List, O: Fn(Ty<List>)>(self, _: O) -> Carry<T, How, Wrapper, O> {
        Carry(PhantomData)
    }
}

/// Carries any type.
type Wrap<T, W, O = ()> = Carry<T, Ask<T>, W, O>;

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

impl<T: Blank, W, O> Exit for Carry<T, Yes<0>, W, O> {
    type Output = T;
    type Carrier = T;
    type Wrapped = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn carry(output: T) -> T {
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

impl<T, W, O> Exit for Carry<Option<T>, Yes<1>, W, O> {
    type Output = Option<T>;
    type Carrier = Option<T>;
    type Wrapped = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn carry(output: Option<T>) -> Option<T> {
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
        impl<T, E, W, O> Exit for Carry<$Output, Yes<1>, W, O> {
            type Output = $Output;
            type Carrier = $Carrier;
            type Wrapped = T;

            #[cfg_attr(not(debug_assertions), inline(always))]
            unsafe fn carry(output: $Output) -> $Carrier {
                match output {
                    $Go(value) => $Go(Wrap::<T, W>::carry(value)),
                    $Stop(residual) => $Stop(residual),
                }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            unsafe fn blank() -> $Carrier {
                $Go(Wrap::<T, W>::blank())
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            unsafe fn open(carrier: $Carrier) -> $Output {
                match carrier {
                    $Go(value) => $Go(Wrap::<T, W>::open(value)),
                    $Stop(residual) => $Stop(residual),
                }
            }
        }

    )*};
}

residuals! {
    Result<T, E> => Result<W, E>, Ok, Err;
    ControlFlow<E, T> => ControlFlow<E, W>, ControlFlow::Continue, ControlFlow::Break;
}

/// A value or none, as its wrapper.
#[repr(C)]
union Either<T, W> {
    value: ManuallyDrop<T>,
    wrapper: ManuallyDrop<W>,
    blank: (),
}

// SAFETY: [carrier] `W` is `ReturnHiddenInAMacro<T>`, which is laid out as a `T` and may be anything.
impl<T, W, O> Exit for Wrap<T, W, O> {
    type Output = T;
    type Carrier = W;
    type Wrapped = T;

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn carry(output: T) -> W {
        ManuallyDrop::into_inner(Either::<T, W> { value: ManuallyDrop::new(output) }.wrapper)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn blank() -> W {
        ManuallyDrop::into_inner(Either::<T, W> { blank: () }.wrapper)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn open(carrier: W) -> T {
        ManuallyDrop::into_inner(Either::<T, W> { wrapper: ManuallyDrop::new(carrier) }.value)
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
