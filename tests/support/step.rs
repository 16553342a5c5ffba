//! A leaf future that suspends on a schedule.

use crate::anchor::Anchor;
use crate::{dropped, event};
use std::cell::Cell;
use std::marker::PhantomPinned;
use std::pin::Pin;
use std::task::{Context, Poll};

/// How often each [`step`] is pending, in order of first poll; the list repeats.
pub(crate) type Schedule = &'static [usize];

pub(crate) const READY: Schedule = &[0];
pub(crate) const ONCE: Schedule = &[1];
pub(crate) const TWICE: Schedule = &[2];
pub(crate) const MIXED: Schedule = &[0, 2, 1, 0, 0, 3, 1];

thread_local! {
    static SCHEDULE: Cell<Schedule> = const { Cell::new(ONCE) };
    static STEPS: Cell<usize> = const { Cell::new(0) };
}

/// Starts a schedule from its beginning.
pub(crate) fn follow(schedule: Schedule) {
    SCHEDULE.set(schedule);
    STEPS.set(0);
}

/// The future returned by [`step`]. It is `!Unpin`, and logs `(MOVED)` if its pin is broken.
#[must_use]
pub struct Step<T> {
    label: &'static str,
    value: Option<T>,
    waits: Option<usize>,
    anchor: Anchor,
    _pinned: PhantomPinned,
}

/// A leaf future that is pending as often as the schedule says, then yields `value`.
pub fn step<T>(label: &'static str, value: T) -> Step<T> {
    event(format_args!("new step {label}"));
    let anchor = Anchor::default();
    Step { label, value: Some(value), waits: None, anchor, _pinned: PhantomPinned }
}

/// A [`step`] that yields nothing.
pub fn pause(label: &'static str) -> Step<()> {
    step(label, ())
}

impl<T> Future for Step<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<T> {
        // SAFETY: [pinned] The step itself is not moved, and `value` is never treated as pinned.
        let this = unsafe { self.get_unchecked_mut() };
        this.anchor.set();
        event(format_args!("poll step {}{}", this.label, this.anchor.drift()));
        let waits = this.waits.get_or_insert_with(|| {
            let schedule = SCHEDULE.get();
            schedule[STEPS.replace(STEPS.get() + 1) % schedule.len()]
        });
        if *waits == 0 {
            return Poll::Ready(this.value.take().expect("step polled after completion"));
        }
        *waits -= 1;
        cx.waker().wake_by_ref();
        Poll::Pending
    }
}

impl<T> Drop for Step<T> {
    fn drop(&mut self) {
        dropped(format_args!("step {}{}", self.label, self.anchor.drift()));
    }
}
