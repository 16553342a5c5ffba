//! Counts what a future does with its waker.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use core::task::{RawWaker, RawWakerVTable, Waker};
use std::sync::{Arc, Weak};

/// Stands between a future and its executor's waker.
#[derive(Default)]
pub(crate) struct Meter {
    counts: Arc<Counts>,
    /// Weak, so that the executor's waker is held only while the future holds it.
    relay: Weak<Relay>,
}

#[derive(Default)]
struct Counts {
    wakes: AtomicUsize,
    clones: AtomicUsize,
}

impl Meter {
    /// A counting waker that wakes `target`. It stays the same one while `target` does, so a future
    /// that asks `will_wake` clones no more often than it would unobserved.
    pub(crate) fn waker(&mut self, target: &Waker) -> Waker {
        let known = self.relay.upgrade().filter(|relay| relay.target.will_wake(target));
        let relay = known.unwrap_or_else(|| {
            Arc::new(Relay { target: target.clone(), counts: Arc::clone(&self.counts) })
        });
        self.relay = Arc::downgrade(&relay);
        // SAFETY: [relay] Each waker of this table owns one count of an `Arc<Relay>`.
        unsafe { Waker::new(Arc::into_raw(relay).cast(), &RELAY) }
    }

    /// The wakes since this was last called.
    pub(crate) fn take_wakes(&self) -> usize {
        self.counts.wakes.swap(0, Relaxed)
    }

    /// The clones since this was last called.
    pub(crate) fn take_clones(&self) -> usize {
        self.counts.clones.swap(0, Relaxed)
    }
}

/// A waker with a table of its own, because `std::task::Wake` is not told of clones.
struct Relay {
    target: Waker,
    counts: Arc<Counts>,
}

static RELAY: RawWakerVTable =
    RawWakerVTable::new(Relay::share, Relay::wake, Relay::wake_by_ref, Relay::release);

impl Relay {
    unsafe fn share(this: *const ()) -> RawWaker {
        // SAFETY: [relay] The new waker gets a count of its own.
        unsafe {
            let relay = &*this.cast::<Self>();
            relay.counts.clones.fetch_add(1, Relaxed);
            Arc::increment_strong_count(this.cast::<Self>());
        }
        RawWaker::new(this, &RELAY)
    }

    unsafe fn wake(this: *const ()) {
        // SAFETY: [relay] The waker is used up, and its count with it.
        unsafe { Arc::from_raw(this.cast::<Self>()) }.pass_on();
    }

    unsafe fn wake_by_ref(this: *const ()) {
        // SAFETY: [relay] The waker is borrowed for this call.
        unsafe { &*this.cast::<Self>() }.pass_on();
    }

    unsafe fn release(this: *const ()) {
        // SAFETY: [relay] The waker is dropped, and its count with it.
        unsafe { Arc::decrement_strong_count(this.cast::<Self>()) }
    }

    fn pass_on(&self) {
        self.counts.wakes.fetch_add(1, Relaxed);
        self.target.wake_by_ref();
    }
}
