//! A leaf future that is woken from another thread.

use crate::sync::lock;
use core::fmt;
use core::panic::AssertUnwindSafe;
use core::pin::Pin;
use core::task::{Context, Poll, Waker};
use std::boxed::Box;
use std::panic::{catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex};
use std::thread;

/// Runs `job` on a new thread, and gives its result.
///
/// The first poll starts the thread and is always pending. If the job panics, so does the poll that
/// would have returned its result. Dropping the future does not stop a job that has started.
pub fn on_thread<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> OnThread<T> {
    let shared = Arc::new(Mutex::new(Shared { result: None, waker: None }));
    OnThread { job: Some(Box::new(job)), shared }
}

/// The future of [`on_thread`].
#[must_use = "futures do nothing unless you `.await` or poll them"]
pub struct OnThread<T> {
    job: Option<Box<dyn FnOnce() -> T + Send>>,
    shared: Arc<Mutex<Shared<T>>>,
}

struct Shared<T> {
    result: Option<thread::Result<T>>,
    waker: Option<Waker>,
}

impl<T: Send + 'static> Future for OnThread<T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        let mut shared = lock(&self.shared);
        if let Some(result) = shared.result.take() {
            drop(shared);
            return Poll::Ready(result.unwrap_or_else(|panic| resume_unwind(panic)));
        }
        if !shared.waker.as_ref().is_some_and(|known| known.will_wake(context.waker())) {
            shared.waker = Some(context.waker().clone());
        }
        drop(shared);
        if let Some(job) = self.job.take() {
            let shared = Arc::clone(&self.shared);
            thread::spawn(move || {
                let result = catch_unwind(AssertUnwindSafe(job));
                let mut shared = lock(&shared);
                shared.result = Some(result);
                let waker = shared.waker.take();
                drop(shared);
                if let Some(waker) = waker {
                    waker.wake();
                }
            });
        }
        Poll::Pending
    }
}

impl<T> fmt::Debug for OnThread<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OnThread").field("started", &self.job.is_none()).finish_non_exhaustive()
    }
}
