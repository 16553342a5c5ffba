//! Notices that a value has changed its address.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Remembers where a value was first seen.
#[derive(Default)]
pub struct Anchor(AtomicUsize);

impl Anchor {
    pub fn set(&self) {
        let _ = self.0.compare_exchange(0, (&raw const *self).addr(), Relaxed, Relaxed);
    }

    /// A suffix for a log line: empty unless the value has moved since `set`.
    pub fn drift(&self) -> &'static str {
        let first = self.0.load(Relaxed);
        if first == 0 || first == (&raw const *self).addr() { "" } else { " (MOVED)" }
    }
}
