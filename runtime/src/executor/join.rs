//! Hands a task's output to whoever waits for it.

use core::cell::Cell;
use core::fmt;
use core::pin::Pin;
use core::task::{Context, Poll, Waker};
use std::rc::Rc;
use std::string::String;

/// The outcome of a task. Await it in another task, or call [`try_join`](Self::try_join) after the
/// run. Dropping the handle leaves the task running.
pub struct JoinHandle<T>(Rc<Mailbox<T>>);

struct Mailbox<T> {
    outcome: Cell<Option<Result<T, JoinError>>>,
    waker: Cell<Option<Waker>>,
    taken: Cell<bool>,
}

impl<T> JoinHandle<T> {
    /// Takes the outcome. There is none before the task has ended, or once it has been taken.
    pub fn try_join(&self) -> Option<Result<T, JoinError>> {
        self.0.outcome.take().inspect(|_| self.0.taken.set(true))
    }
}

impl<T> Future for JoinHandle<T> {
    type Output = Result<T, JoinError>;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        assert!(!self.0.taken.get(), "a `JoinHandle` was polled after its outcome was taken");
        if let Some(outcome) = self.try_join() {
            return Poll::Ready(outcome);
        }
        self.0.waker.set(Some(context.waker().clone()));
        Poll::Pending
    }
}

impl<T> Drop for JoinHandle<T> {
    /// A waker that was left behind would hide a lost wake-up.
    fn drop(&mut self) {
        self.0.waker.take();
    }
}

impl<T> fmt::Debug for JoinHandle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JoinHandle").finish_non_exhaustive()
    }
}

/// The task's end of a [`JoinHandle`]. If it is dropped unused, the handle learns that.
pub(super) struct Promise<T>(Option<Rc<Mailbox<T>>>);

impl<T> Promise<T> {
    pub(super) fn new() -> (Self, JoinHandle<T>) {
        let (outcome, waker, taken) = Default::default();
        let mailbox = Rc::new(Mailbox { outcome, waker, taken });
        (Self(Some(Rc::clone(&mailbox))), JoinHandle(mailbox))
    }

    /// Only the first outcome counts.
    pub(super) fn keep(&mut self, outcome: Result<T, JoinError>) {
        let Some(mailbox) = self.0.take() else { return };
        mailbox.outcome.set(Some(outcome));
        if let Some(waker) = mailbox.waker.take() {
            waker.wake();
        }
    }
}

impl<T> Drop for Promise<T> {
    fn drop(&mut self) {
        self.keep(Err(JoinError::Dropped));
    }
}

/// Why a task has no output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JoinError {
    /// It panicked with this message.
    Panicked(String),
    /// It was dropped unfinished: after a diagnosis, or together with the executor.
    Dropped,
}

impl fmt::Display for JoinError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Panicked(message) => write!(f, "the task panicked: {message}"),
            Self::Dropped => write!(f, "the task was dropped before it finished"),
        }
    }
}

impl core::error::Error for JoinError {}
