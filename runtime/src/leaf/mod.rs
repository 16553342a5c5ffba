//! Leaf futures for examples and tests: those that await nothing, and call the waker themselves.

#[cfg(feature = "std")]
mod thread;

#[cfg(feature = "std")]
pub use thread::{OnThread, on_thread};

use core::pin::Pin;
use core::task::{Context, Poll};

/// Is pending once, which lets other tasks run.
pub fn yield_once() -> Countdown {
    pending_times(1)
}

/// Is pending `times` times, and wakes its task each time. So it takes `times + 1` polls.
pub fn pending_times(times: u32) -> Countdown {
    Countdown { left: times }
}

/// The future of [`yield_once`] and [`pending_times`].
#[derive(Debug)]
#[must_use = "futures do nothing unless you `.await` or poll them"]
pub struct Countdown {
    left: u32,
}

impl Future for Countdown {
    type Output = ();

    #[inline]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        if self.left == 0 {
            return Poll::Ready(());
        }
        self.left -= 1;
        context.waker().wake_by_ref();
        Poll::Pending
    }
}
