//! One guard for several held values that a step does not use.
//!
//! With a guard for each, a function that holds many values at many await points would take rustc a
//! time that grows with their product.

use super::{DropFn, Flags, Ledger, Place};
use core::cell::Cell;

/// Owns the values in some slots, each of which is full and whole.
pub struct Several {
    /// Oldest first. It is empty once the values are kept or dropped.
    pub(super) slots: Cell<&'static [u16]>,
    pub(super) places: &'static [Place],
    pub(super) drops: &'static [Option<DropFn>],
    pub(super) base: *mut u8,
    pub(super) stack: *mut u8,
    pub(super) flags: Flags,
    pub(super) ledger: Ledger,
}

impl Several {
    /// Leaves the values in their slots for the next state.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn keep(&self) {
        self.slots.set(&[]);
    }

    /// Drops the values, youngest first. If one destructor panics, the others still run.
    fn drop_all(&self) {
        struct Older<'a>(&'a Several);

        impl Drop for Older<'_> {
            fn drop(&mut self) {
                if !self.0.slots.get().is_empty() {
                    self.0.drop_all();
                }
            }
        }

        let _older = Older(self);
        while let [older @ .., slot] = self.slots.get() {
            self.slots.set(older);
            let (slot, Self { places, drops, .. }) = (usize::from(*slot), self);
            // SAFETY: [owned] This guard owned the slot, which has just left its list.
            unsafe {
                if let Some(drop) = drops[slot]
                    && self.ledger.may_drop(slot)
                {
                    drop(places[slot].address(self.base, self.stack), self.flags);
                }
            }
        }
    }
}

impl Drop for Several {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        if !self.slots.get().is_empty() {
            self.drop_all();
        }
    }
}
