//! Asks rustc about operands whose order of evaluation depends on their types.

use super::{Ask, Ty};
use core::ops::DerefMut;

/// A place whose value a later operand may change.
pub struct CopyOperandThatALaterOperandMayChange;

impl<T: Copy> Ask<T> {
    /// rustc may copy such an operand before the await, so it cannot be read after it.
    pub fn read_late(self) -> CopyOperandThatALaterOperandMayChange {
        CopyOperandThatALaterOperandMayChange
    }
}

/// A method may copy what its receiver points at, and a later operand change that. There is one
/// question for each number of pointers on the way.
impl<T: DerefMut<Target: Copy>> Ask<T> {
    pub fn read_late_behind(self) -> CopyOperandThatALaterOperandMayChange {
        CopyOperandThatALaterOperandMayChange
    }
}

impl<T: DerefMut<Target: DerefMut<Target: Copy>>> Ask<T> {
    pub fn read_late_behind_two(self) -> CopyOperandThatALaterOperandMayChange {
        CopyOperandThatALaterOperandMayChange
    }
}

impl<T: DerefMut<Target: DerefMut<Target: DerefMut<Target: Copy>>>> Ask<T> {
    pub fn read_late_behind_three(self) -> CopyOperandThatALaterOperandMayChange {
        CopyOperandThatALaterOperandMayChange
    }
}

/// The answers where no bounds hold. An expansion imports it.
pub trait InOrder: Sized {
    fn read_late(self) {}

    fn read_late_behind(self) {}

    fn read_late_behind_two(self) {}

    fn read_late_behind_three(self) {}

    fn order(self) -> RightFirst<false> {
        RightFirst
    }
}

impl<T: ?Sized> InOrder for Ask<T> {}

/// Compiles only for a `static`, or a constant that has nothing to drop.
#[doc(hidden)]
#[macro_export]
macro_rules! __no_destructor {
    ($path:expr) => {
        $crate::__typed!(
            const {
                let _ = &$path;
            }
        );
    };
}

/// Types for which rustc builds `+=` in.
pub trait Scalar {}

macro_rules! scalars {
    ($($T:ty),*) => { $(impl Scalar for $T {})* };
}

scalars!(bool, f32, f64, u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

/// Whether `left += right` evaluates `right` first.
pub struct RightFirst<const YES: bool>;

pub trait Order {
    const RIGHT_FIRST: bool;
}

impl<const YES: bool> Order for RightFirst<YES> {
    const RIGHT_FIRST: bool = YES;
}

impl<L: Scalar, R: Scalar> Ask<(&mut L, R)> {
    pub fn order(self) -> RightFirst<true> {
        RightFirst
    }
}

impl<O: Order> Ty<O> {
    #[inline]
    pub fn right_first(self) -> bool {
        O::RIGHT_FIRST
    }
}
