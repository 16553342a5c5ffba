//! Runs one future on the current thread.

use core::pin::pin;
use core::sync::atomic::{AtomicBool, Ordering};
use core::task::{Context, Poll, Waker};
use core::time::Duration;
use std::sync::Arc;
use std::task::Wake;
use std::thread::{self, Thread};
use std::time::Instant;

/// Runs a future to its end on this thread, which is parked while the future waits.
///
/// The future is polled again only after a wake, from whichever thread. Calls may be nested.
///
/// ```
/// assert_eq!(explicit_fsm::block_on(async { 6 * 7 }), 42);
/// ```
pub fn block_on<F: IntoFuture>(future: F) -> F::Output {
    let mut future = pin!(future.into_future());
    let signal = Signal::new();
    let waker = Waker::from(Arc::clone(&signal));
    loop {
        if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
            return output;
        }
        signal.wait();
    }
}

/// Each call has a flag of its own. The thread's unpark token would not do: anyone can set it, and
/// a nested call can use it up.
pub(crate) struct Signal {
    thread: Thread,
    woken: AtomicBool,
}

impl Signal {
    /// A waker that unparks this thread.
    pub(crate) fn new() -> Arc<Self> {
        Arc::new(Self { thread: thread::current(), woken: AtomicBool::new(false) })
    }

    fn wait(&self) {
        while !self.woken.swap(false, Ordering::Acquire) {
            thread::park();
        }
    }

    /// Returns whether a wake came in time.
    pub(crate) fn wait_at_most(&self, patience: Duration) -> bool {
        let started = Instant::now();
        while !self.woken.swap(false, Ordering::Acquire) {
            let Some(left) = patience.checked_sub(started.elapsed()) else { return false };
            thread::park_timeout(left);
        }
        true
    }
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        self.woken.store(true, Ordering::Release);
        self.thread.unpark();
    }
}
