//! The guard that owns a held value during a step.
//!
//! Guards are declared in the order of the variables they stand for, so scope exit, early return and
//! unwinding drop the values as rustc would. A step reaches each through a reference, for which
//! method lookup finds these methods before any of the user's traits.

use super::{Destroy, Flags, Ledger, Slot, Whole, abort};
use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::{ManuallyDrop, needs_drop};

/// Owns the value in slot `I`, which `*ptr()` names as a place.
///
/// Its methods share one invariant. [owned] They are called as the checked copy uses the variable.
pub struct Held<T, const I: usize, F: Flag = Cell<bool>, R: Destroy<T> = Whole, D: Duty = InStep> {
    /// For a use that reads nothing, and so may come after a move.
    pub address: *mut T,
    pub(super) claim: Claim<F, D>,
    pub(super) rest: PhantomData<R>,
}

/// The part of a guard that is the same for every type and slot, so that rustc compiles it once.
pub(super) struct Claim<F = Cell<bool>, D = InStep> {
    flag: F,
    pub flags: Flags,
    pub duty: D,
}

impl<F> Claim<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(flag: F, flags: Flags, ledger: Ledger) -> Self {
        Self { flag, flags, duty: InStep(ledger, Cell::new(false)) }
    }
}

impl<F: Flag, D: Duty> Claim<F, D> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn keep_as(&self, is_full: bool, slot: usize) {
        if self.flag.differs_from(is_full) {
            // SAFETY: [storage] A guard of a step does not outlast the poll.
            unsafe { self.duty.ledger().require(slot, false, "is not as the next state has it") };
            abort("explicit_fsm has a bug: a slot is not as the next state has it");
        }
    }

    /// Records whether the slot owns a value, and says whether it did.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn owns(&self, owns: bool) -> bool {
        self.flag.replace(self.flags, owns)
    }

    /// Gives up the value, and says whether there is one to drop.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn empties(&self, slot: usize) -> bool {
        self.owns(false) && self.duty.ledger().may_drop(slot)
    }

    /// The same where the guard goes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn ends(&self, slot: usize) -> bool {
        !self.duty.keeps() && self.empties(slot)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn read(&self, slot: usize) {
        self.duty.ledger().read(slot);
    }
}

/// Remembers whether a slot owns a value.
pub trait Flag {
    /// # Safety
    /// [plan] `flags` are those of the slot's machine.
    unsafe fn replace(&self, flags: Flags, owns: bool) -> bool;

    /// Whether the next state would be wrong to take it for `owns`. A flag in the machine goes with it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn differs_from(&self, _owns: bool) -> bool {
        false
    }
}

/// For a slot of which the attribute knows, in every state, whether it owns a value.
impl Flag for Cell<bool> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn replace(&self, _: Flags, owns: bool) -> bool {
        Cell::replace(self, owns)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn differs_from(&self, owns: bool) -> bool {
        self.get() != owns
    }
}

/// A drop flag in the machine.
pub struct Bit<const FLAG: usize>;

impl<const FLAG: usize> Flag for Bit<FLAG> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn replace(&self, flags: Flags, owns: bool) -> bool {
        flags.replace(FLAG, owns)
    }
}

/// Where a guard lives.
pub trait Duty {
    fn ledger(&self) -> Ledger;

    /// Whether the value stays in its slot when the guard goes.
    fn keeps(&self) -> bool;
}

/// On the stack of a step.
pub struct InStep(Ledger, Cell<bool>);

impl Duty for InStep {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ledger(&self) -> Ledger {
        self.0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn keeps(&self) -> bool {
        self.1.get()
    }
}

/// In the future that rustc makes of a macro call.
pub struct InChild;

impl Duty for InChild {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ledger(&self) -> Ledger {
        Ledger::NONE
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn keeps(&self) -> bool {
        false
    }
}

impl<T, const I: usize> Held<T, I> {
    /// Goes by a drop flag in the machine from now on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn flagged<const FLAG: usize>(self) -> Held<T, I, Bit<FLAG>> {
        if const { needs_drop::<T>() } && self.claim.owns(false) {
            self.claim.flags.replace(FLAG, true);
        }
        self.still_flagged()
    }

    /// The same where an earlier step has set the flag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn still_flagged<const FLAG: usize>(self) -> Held<T, I, Bit<FLAG>> {
        self.claim.owns(false);
        self.ledger().follow_flag(I);
        self.with(Bit, InStep(self.ledger(), Cell::new(false)))
    }
}

impl<T, const I: usize, F: Flag, R: Destroy<T>> Held<T, I, F, R> {
    /// Leaves out, when it drops the value, the parts that were moved.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn in_parts<P: Destroy<T>>(self, _: P) -> Held<T, I, F, P> {
        let this = ManuallyDrop::new(self);
        this.with((&raw const this.claim.flag).read(), InStep(this.ledger(), Cell::new(false)))
    }

    /// Leaves the value in its slot for the next state.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn keep(&self) -> Slot<T, I> {
        self.keep_as(true)
    }

    /// The same for a slot that the next state takes to be empty.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn keep_empty(&self) -> Slot<T, I> {
        self.keep_as(false)
    }

    /// The next state drops what it takes to be there, so every build checks that. The optimiser
    /// removes the check wherever it can follow the flag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn keep_as(&self, is_full: bool) -> Slot<T, I> {
        if const { needs_drop::<T>() } {
            self.claim.keep_as(is_full, I);
        }
        self.claim.duty.1.set(true);
        Slot::NEW
    }

    /// A guard that owns the value in this one's stead, to end its scope early.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn hand_on(&self) -> Held<T, I, Cell<bool>, R> {
        self.ledger().hand_on(I);
        self.with(Cell::new(self.owns(false)), InStep(self.ledger(), Cell::new(false)))
    }

    /// The address alone, for a macro call that rustc makes a future of.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lend(&self) -> Lent<T> {
        Lent { address: self.address }
    }

    /// A second guard, for such a macro call to move the value through. It drops nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn share(&self) -> ManuallyDrop<Held<T, I, F, R, InChild>> {
        self.ledger().share(I);
        ManuallyDrop::new(self.with((&raw const self.claim.flag).read(), InChild))
    }
}

impl<T, const I: usize, const FLAG: usize, R: Destroy<T>> Held<T, I, Bit<FLAG>, R> {
    /// A second guard with the same drop flag. Whichever is dropped first drops the value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn stand_in(&self) -> Held<T, I, Bit<FLAG>, R, InChild> {
        self.with(Bit, InChild)
    }
}

impl<T, const I: usize, F: Flag, R: Destroy<T>, D: Duty> Held<T, I, F, R, D> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with<G: Flag, P: Destroy<T>, E: Duty>(&self, flag: G, duty: E) -> Held<T, I, G, P, E> {
        let claim = Claim { flag, flags: self.claim.flags, duty };
        Held { address: self.address, claim, rest: PhantomData }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn ledger(&self) -> Ledger {
        self.claim.duty.ledger()
    }

    /// Records whether the slot owns a value, and says whether it had one to drop.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn owns(&self, owns: bool) -> bool {
        (const { needs_drop::<T>() }) && self.claim.owns(owns)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn ptr(&self) -> *mut T {
        self.claim.read(I);
        self.address
    }

    /// Fills the empty slot.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn put(&self, value: T) {
        self.ledger().fill(I);
        self.address.write(value);
        self.owns(true);
    }

    /// The place of a temporary.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn put_place(&self, value: T) -> *mut T {
        self.put(value);
        self.address
    }

    /// `&value`, for a temporary.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn put_ref<'a>(&self, value: T) -> &'a T {
        &*self.put_place(value)
    }

    /// `&mut value`, for a temporary.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn put_mut<'a>(&self, value: T) -> &'a mut T {
        &mut *self.put_place(value)
    }

    /// `variable = value`. The new value is stored even if dropping the old one panics.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn set(&self, value: T) {
        struct Refill<'a, T, const I: usize, F: Flag, R: Destroy<T>, D: Duty>(
            &'a Held<T, I, F, R, D>,
            ManuallyDrop<T>,
        );

        impl<T, const I: usize, F: Flag, R: Destroy<T>, D: Duty> Drop for Refill<'_, T, I, F, R, D> {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn drop(&mut self) {
                // SAFETY: [owned] The old value is gone, and the new one is taken once.
                unsafe { self.0.put(ManuallyDrop::take(&mut self.1)) };
            }
        }

        if const { needs_drop::<T>() } {
            let _refill = Refill(self, ManuallyDrop::new(value));
            if self.claim.empties(I) {
                R::destroy(self.address, self.claim.flags);
            }
        } else {
            self.put(value);
        }
    }

    /// Records that the value has been moved out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn give_up(&self) {
        let ledger = self.claim.duty.ledger();
        ledger.leave(I);
        if cfg!(debug_assertions) {
            ledger.require(I, R::is_whole(self.claim.flags), "is moved without a part");
        }
        if const { needs_drop::<T>() } {
            self.claim.owns(false);
        }
    }

    /// Moves the value out, or copies it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn take(&self) -> T {
        self.give_up();
        self.address.read()
    }

    /// The value, where it is used again later.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn copy(&self) -> T {
        const { super::parts::assert_copied::<T>() };
        self.ptr().read()
    }
}

impl<T, const I: usize, F: Flag, R: Destroy<T>, D: Duty> Drop for Held<T, I, F, R, D> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        // SAFETY: [owned] The flag says whether the value is there, and is cleared first.
        unsafe {
            if const { needs_drop::<T>() } && self.claim.ends(I) {
                R::destroy(self.address, self.claim.flags);
            }
        }
    }
}

/// The address of a held value.
pub struct Lent<T> {
    pub address: *mut T,
}

impl<T> Clone for Lent<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Lent<T> {}

impl<T> Lent<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn ptr(self) -> *mut T {
        self.address
    }
}
