//! The guard that owns a held value during a step.
//!
//! Guards are declared in the order of the variables they stand for, so scope exit, early return and
//! unwinding drop the values as rustc would.

use super::{Flags, Slot, Ty, conjure};
use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::{ManuallyDrop, forget, needs_drop};

/// Owns the value in slot `I`, which `*ptr` names as a place.
///
/// Its methods share one invariant. [owned] They are called as the original body uses the variable,
/// and rustc has checked that body.
pub struct Held<T, const I: usize, F: Flag = Cell<bool>, R: Destroy<T> = Whole> {
    pub ptr: *mut T,
    flag: F,
    flags: Flags,
    rest: PhantomData<R>,
}

/// Remembers whether a slot owns a value.
pub trait Flag {
    /// # Safety
    /// [plan] `flags` are those of the slot's machine.
    unsafe fn replace(&self, flags: Flags, owns: bool) -> bool;
}

/// For a slot of which the attribute knows, in every state, whether it owns a value.
impl Flag for Cell<bool> {
    #[inline]
    unsafe fn replace(&self, _: Flags, owns: bool) -> bool {
        Cell::replace(self, owns)
    }
}

/// A drop flag in the machine.
pub struct Bit<const FLAG: usize>;

impl<const FLAG: usize> Flag for Bit<FLAG> {
    #[inline]
    unsafe fn replace(&self, flags: Flags, owns: bool) -> bool {
        flags.replace(FLAG, owns)
    }
}

/// Drops a value, or what is left of it.
pub trait Destroy<T> {
    /// # Safety
    /// [owned] `ptr` owns a value, less the parts that `flags` mark as moved.
    unsafe fn destroy(ptr: *mut T, flags: Flags);
}

pub struct Whole;

impl<T> Destroy<T> for Whole {
    #[inline]
    unsafe fn destroy(ptr: *mut T, _: Flags) {
        ptr.drop_in_place();
    }
}

/// Drops a value whose parts have the drop flags `FROM..TO`. The closure takes a copy of the bits,
/// moves the same parts out again and forgets them, and so has rustc drop the rest.
pub struct Rest<Replay, const FROM: usize, const TO: usize>(Ty<Replay>);

impl<Replay, const FROM: usize, const TO: usize> Clone for Rest<Replay, FROM, TO> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Replay, const FROM: usize, const TO: usize> Copy for Rest<Replay, FROM, TO> {}

impl<Replay, const FROM: usize, const TO: usize> Rest<Replay, FROM, TO> {
    pub const NEW: Self = Self(Ty::NEW);

    pub fn is<T, const I: usize>(self, _: Slot<T, I>, _: Replay) -> Self
    where
        Replay: Fn(T, Flags),
    {
        self
    }
}

impl<T, Replay: Fn(T, Flags), const FROM: usize, const TO: usize> Destroy<T>
    for Rest<Replay, FROM, TO>
{
    #[inline]
    unsafe fn destroy(ptr: *mut T, flags: Flags) {
        if (FROM..TO).any(|flag| flags.get(flag)) {
            conjure::<Replay>()(ptr.read(), flags);
        } else {
            ptr.drop_in_place();
        }
    }
}

impl<T, const I: usize> Held<T, I> {
    #[inline]
    pub(super) fn new(ptr: *mut T, flags: Flags, owns: bool) -> Self {
        Self { ptr, flag: Cell::new(owns), flags, rest: PhantomData }
    }

    /// Goes by a drop flag in the machine from now on.
    #[inline]
    pub unsafe fn flagged<const FLAG: usize>(self) -> Held<T, I, Bit<FLAG>> {
        let (ptr, flags) = (self.ptr, self.flags);
        if needs_drop::<T>() && self.flag.get() {
            flags.replace(FLAG, true);
        }
        forget(self);
        Held { ptr, flag: Bit, flags, rest: PhantomData }
    }
}

impl<T, const I: usize, F: Flag, R: Destroy<T>> Held<T, I, F, R> {
    /// Leaves out, when it drops the value, the parts that were moved.
    #[inline]
    pub unsafe fn in_parts<P: Destroy<T>>(self, _: P) -> Held<T, I, F, P> {
        let this = ManuallyDrop::new(self);
        Held {
            ptr: this.ptr,
            flag: (&raw const this.flag).read(),
            flags: this.flags,
            rest: PhantomData,
        }
    }

    /// Records whether the slot owns a value, and says whether it had one to drop.
    #[inline]
    pub unsafe fn owns(&self, owns: bool) -> bool {
        needs_drop::<T>() && self.flag.replace(self.flags, owns)
    }

    /// Fills the empty slot.
    #[inline]
    pub unsafe fn put(&self, value: T) {
        self.ptr.write(value);
        self.owns(true);
    }

    /// The place of a temporary.
    #[inline]
    pub unsafe fn put_place(&self, value: T) -> *mut T {
        self.put(value);
        self.ptr
    }

    /// `&value`, for a temporary.
    #[inline]
    pub unsafe fn put_ref<'a>(&self, value: T) -> &'a T {
        &*self.put_place(value)
    }

    /// `&mut value`, for a temporary.
    #[inline]
    pub unsafe fn put_mut<'a>(&self, value: T) -> &'a mut T {
        &mut *self.put_place(value)
    }

    /// The guard as the target of an assignment, whose right side may still use the variable.
    #[inline]
    pub unsafe fn target<'a>(&self) -> &'a Self {
        &*core::ptr::from_ref(self)
    }

    /// `variable = value`. The new value is stored even if dropping the old one panics.
    #[inline]
    pub unsafe fn set(&self, value: T) {
        struct Refill<'a, T, const I: usize, F: Flag, R: Destroy<T>>(
            &'a Held<T, I, F, R>,
            ManuallyDrop<T>,
        );

        impl<T, const I: usize, F: Flag, R: Destroy<T>> Drop for Refill<'_, T, I, F, R> {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn drop(&mut self) {
                // SAFETY: [owned] The old value is gone, and the new one is taken once.
                unsafe { self.0.put(ManuallyDrop::take(&mut self.1)) };
            }
        }

        let _refill = Refill(self, ManuallyDrop::new(value));
        if self.owns(false) {
            R::destroy(self.ptr, self.flags);
        }
    }

    /// Moves the value out, or copies it.
    #[inline]
    pub unsafe fn take(&self) -> T {
        self.owns(false);
        self.ptr.read()
    }

    /// The value, where it is used again later.
    #[inline]
    pub unsafe fn copy(&self) -> T {
        const {
            assert!(
                !needs_drop::<T>(),
                "#[explicit_fsm] cannot see that the code after this move never runs: end the branch with `return` or `unreachable!()`"
            );
        }
        self.ptr.read()
    }

    /// Marks a part as moved if what was taken from it has anything to drop.
    #[inline]
    pub unsafe fn gave<P>(&self, flag: usize, _taken: *const P) {
        if needs_drop::<P>() {
            self.flags.replace(flag, true);
        }
    }

    /// Moves a field out, or copies it.
    #[inline]
    pub unsafe fn take_part<P>(&self, flag: usize, part: *const P) -> P {
        self.gave(flag, part);
        part.read_unaligned()
    }

    /// `variable.field = value`, where the field may have been moved.
    #[inline]
    pub unsafe fn set_part<P>(&self, flag: usize, part: *mut P, value: P) {
        if !needs_drop::<P>() || self.flags.take(flag) {
            part.write_unaligned(value);
        } else if part.is_aligned() {
            *part = value;
        } else {
            let _old = part.read_unaligned();
            part.write_unaligned(value);
        }
    }

    /// Leaves the value in its slot for the next state.
    #[inline]
    pub fn keep(self) -> Slot<T, I> {
        forget(self);
        Slot::NEW
    }

    /// A guard that owns the value in this one's stead.
    #[inline]
    pub unsafe fn hand_on(&self) -> Held<T, I, Cell<bool>, R> {
        Held {
            ptr: self.ptr,
            flag: Cell::new(self.owns(false)),
            flags: self.flags,
            rest: PhantomData,
        }
    }

    /// The address alone, for a macro call that rustc makes a future of.
    #[inline]
    pub fn lend(&self) -> Lent<T> {
        Lent { ptr: self.ptr }
    }

    /// A second handle, for such a macro call to move the value through. It drops nothing.
    #[inline]
    pub unsafe fn share(&self) -> ManuallyDrop<Self> {
        ManuallyDrop::new((&raw const *self).read())
    }
}

impl<T, const I: usize, const FLAG: usize, R: Destroy<T>> Held<T, I, Bit<FLAG>, R> {
    /// A second guard with the same drop flag. Whichever is dropped first drops the value.
    #[inline]
    pub unsafe fn stand_in(&self) -> Self {
        (&raw const *self).read()
    }
}

impl<T, const I: usize, F: Flag, R: Destroy<T>> Drop for Held<T, I, F, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        // SAFETY: [owned] The flag says that the value is there, and is cleared first.
        unsafe {
            if self.owns(false) {
                R::destroy(self.ptr, self.flags);
            }
        }
    }
}

/// The address of a held value.
pub struct Lent<T> {
    pub ptr: *mut T,
}

/// `place = value`, where the place is a field that may have been moved. The value comes first.
#[doc(hidden)]
#[macro_export]
macro_rules! __set_part {
    ($held:expr, $flag:literal, $place:expr, $value:expr) => {
        match {
            let part = $crate::expansion::Ty::NEW;
            $crate::__typed!(part.is($place););
            part
        }
        .check($value)
        {
            value => {
                let part = &raw mut $place;
                $held.set_part($flag, part, value)
            }
        }
    };
}
