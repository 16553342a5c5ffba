//! The ready queue, and the wakers that feed it.
//!
//! A task has one [`Ticket`], which is its waker. The executor holds it only in the queue and
//! during a poll. So when the ticket is dropped, nobody can wake the task any more.

use super::task::TaskId;
use crate::sync::lock;
use core::sync::atomic::{AtomicBool, Ordering};
use core::time::Duration;
use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError, Weak};
use std::task::Wake;
use std::thread::{self, ThreadId};

pub(super) enum Event {
    Ready(Arc<Ticket>),
    /// The task's last waker is gone.
    Unreachable(TaskId),
}

pub(super) struct Queue {
    events: Mutex<VecDeque<Event>>,
    filled: Condvar,
    /// The executor's thread.
    home: ThreadId,
}

impl Queue {
    pub(super) fn new() -> Arc<Self> {
        let (events, filled) = Default::default();
        Arc::new(Self { events, filled, home: thread::current().id() })
    }

    /// Makes the ticket of a new task, which is ready.
    pub(super) fn admit(self: &Arc<Self>, task: TaskId) {
        let (queued, woken_at_home) = Default::default();
        Arc::new(Ticket { task, queue: Arc::downgrade(self), queued, woken_at_home }).wake();
    }

    /// The oldest event. It waits for one at most `patience`.
    pub(super) fn next(&self, patience: Duration) -> Option<Event> {
        let mut events = lock(&self.events);
        if events.is_empty() {
            let waited = self.filled.wait_timeout_while(events, patience, |all| all.is_empty());
            (events, _) = waited.unwrap_or_else(PoisonError::into_inner);
        }
        events.pop_front()
    }

    fn is_home(&self) -> bool {
        thread::current().id() == self.home
    }

    fn push(&self, event: Event) {
        lock(&self.events).push_back(event);
        if !self.is_home() {
            self.filled.notify_one();
        }
    }
}

pub(super) struct Ticket {
    pub(super) task: TaskId,
    queue: Weak<Queue>,
    /// However often a task is woken, it stands in the queue once.
    queued: AtomicBool,
    woken_at_home: AtomicBool,
}

impl Ticket {
    /// From here on, a wake queues the task again.
    pub(super) fn begin_poll(&self) {
        self.woken_at_home.store(false, Ordering::Relaxed);
        // A swap, so that the poll sees what was written before a wake that found the task queued.
        self.queued.swap(false, Ordering::AcqRel);
    }

    /// Right after a poll, whether that poll woke its own task.
    pub(super) fn woke_itself(&self) -> bool {
        self.woken_at_home.load(Ordering::Relaxed)
    }
}

impl Wake for Ticket {
    fn wake(self: Arc<Self>) {
        let Some(queue) = self.queue.upgrade() else { return };
        self.woken_at_home.fetch_or(queue.is_home(), Ordering::Relaxed);
        if !self.queued.swap(true, Ordering::AcqRel) {
            queue.push(Event::Ready(self));
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if let Some(queue) = self.queue.upgrade() {
            queue.push(Event::Unreachable(self.task));
        }
    }
}
