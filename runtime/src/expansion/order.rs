//! Asks rustc about operands whose order of evaluation depends on their types.

use super::{Ask, Ty, type_only};
use core::convert::Infallible;
use core::ops::{Deref, DerefMut};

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

impl<T: DerefMut<Target: Deref<Target: Copy>>> Ask<T> {
    pub fn read_late_behind_two(self) -> CopyOperandThatALaterOperandMayChange {
        CopyOperandThatALaterOperandMayChange
    }
}

impl<T: DerefMut<Target: Deref<Target: Deref<Target: Copy>>>> Ask<T> {
    pub fn read_late_behind_three(self) -> CopyOperandThatALaterOperandMayChange {
        CopyOperandThatALaterOperandMayChange
    }
}

/// The same where a later operand may change the pointer itself, as `Rc::make_mut` does.
impl<T: Deref<Target: Copy>> Ask<T> {
    pub fn read_late_shared(self) -> CopyOperandThatALaterOperandMayChange {
        CopyOperandThatALaterOperandMayChange
    }
}

impl<T: Deref<Target: Deref<Target: Copy>>> Ask<T> {
    pub fn read_late_shared_two(self) -> CopyOperandThatALaterOperandMayChange {
        CopyOperandThatALaterOperandMayChange
    }
}

impl<T: Deref<Target: Deref<Target: Deref<Target: Copy>>>> Ask<T> {
    pub fn read_late_shared_three(self) -> CopyOperandThatALaterOperandMayChange {
        CopyOperandThatALaterOperandMayChange
    }
}

/// What a later operand may do to a place: borrow it mutably. In a tuple of one, it does that to what
/// the place points at.
pub struct Changed;

/// The same for an assignment.
pub struct Assigned;

/// A reference that can be pointed elsewhere in this way while its target is borrowed.
pub trait Repointable<How> {}

impl<T: ?Sized, How: Direct> Repointable<How> for &T {}
impl<T: ?Sized, How: Direct> Repointable<How> for *const T {}
impl<T: ?Sized, How: Direct> Repointable<How> for *mut T {}
impl<T: ?Sized> Repointable<Assigned> for &mut T {}
impl<P: ?Sized + DerefMut<Target: Repointable<How>>, How> Repointable<(How,)> for P {}

pub trait Direct {}

impl Direct for Changed {}
impl Direct for Assigned {}

pub struct Repointed;

impl<How, Owner: ?Sized + DerefMut, T: ?Sized + Repointable<How>>
    Ask<(How, *const Owner, *const T)>
{
    /// Whether a place is such a reference, and can be written through its owner.
    pub fn repointed(self) -> Repointed {
        Repointed
    }
}

#[diagnostic::on_unimplemented(
    message = "#[explicit_fsm] cannot use this after the await, as a later operand may point a reference in it elsewhere",
    label = "bind this, or the awaited value, with `let` first"
)]
pub trait NotRepointed {}

#[diagnostic::do_not_recommend]
impl NotRepointed for () {}

/// In code that never runs, requires that the answer of `repointed` is no.
pub fn not_repointed<A: NotRepointed>(_: A) {}

/// The answers where no bounds hold. An expansion imports it.
pub trait InOrder: Sized {
    fn read_late(self) {}

    fn read_late_behind(self) {}

    fn read_late_behind_two(self) {}

    fn read_late_behind_three(self) {}

    fn read_late_shared(self) {}

    fn read_late_shared_two(self) {}

    fn read_late_shared_three(self) {}

    fn repointed(self) {}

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
    /// Each is empty unless that side comes first.
    type IfRight;
    type IfLeft;
}

impl Order for RightFirst<true> {
    const RIGHT_FIRST: bool = true;
    type IfRight = ();
    type IfLeft = Infallible;
}

impl Order for RightFirst<false> {
    const RIGHT_FIRST: bool = false;
    type IfRight = Infallible;
    type IfLeft = ();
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

    /// rustc borrow-checks nothing after a call that returns an empty type. So the checked copy is
    /// checked in the order that holds.
    pub fn if_right_first(self) -> O::IfRight {
        type_only()
    }

    pub fn if_left_first(self) -> O::IfLeft {
        type_only()
    }
}
