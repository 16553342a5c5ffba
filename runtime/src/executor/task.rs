//! A spawned future with its type erased, and the table of them.

use super::join::{JoinError, JoinHandle, Promise};
use crate::inspect::{Backtrace, Chain};
use core::panic::Location;
use core::pin::Pin;
use core::task::{Context, Poll};
use std::boxed::Box;
use std::vec::Vec;

/// What a diagnosis calls a task.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub(super) number: u64,
    pub(super) future: &'static str,
    pub(super) spawned_at: &'static Location<'static>,
}

pub(super) struct Task<'a> {
    pub(super) label: Label,
    /// How many polls in a row have woken the task itself.
    pub(super) self_wakes: u32,
    pub(super) reported: Reported,
    job: Box<dyn Job + 'a>,
    #[cfg(feature = "dump")]
    parked: crate::dump::watch::Parked,
}

/// A problem that a task survives is reported once.
#[derive(Default)]
pub(super) struct Reported {
    pub(super) spinning: bool,
    pub(super) slow_poll: bool,
    /// This one is cleared by the next poll.
    pub(super) stalled: bool,
}

impl<'a> Task<'a> {
    #[track_caller]
    pub(super) fn new<F: Future + 'a>(
        future: F,
        chain: fn(&F) -> Chain,
    ) -> (Self, JoinHandle<F::Output>) {
        let (promise, handle) = Promise::new();
        let (type_name, spawned_at) = (core::any::type_name::<F>(), Location::caller());
        let task = Self {
            label: Label { number: 0, future: type_name, spawned_at },
            self_wakes: 0,
            reported: Reported::default(),
            job: Box::new(Spawned { future: Box::pin(future), chain, promise }),
            #[cfg(feature = "dump")]
            parked: Default::default(),
        };
        (task, handle)
    }

    #[cfg(not(feature = "dump"))]
    pub(super) fn poll(&mut self, context: &mut Context<'_>) -> Poll<()> {
        self.job.poll(context)
    }

    #[cfg(feature = "dump")]
    pub(super) fn poll(&mut self, context: &mut Context<'_>) -> Poll<()> {
        self.parked = Default::default();
        let poll;
        (poll, self.parked) = crate::dump::watch::watch(|| self.job.poll(context));
        poll
    }

    /// Where the task is now.
    pub(super) fn position(&self) -> Position {
        Position {
            chain: self.job.chain(),
            #[cfg(feature = "dump")]
            parked: self.parked.clone(),
        }
    }

    pub(super) fn fail(&mut self, error: JoinError) {
        self.job.fail(error);
    }
}

/// Where a task was at some time. It is noted before every poll, and seldom spelt out.
pub(super) struct Position {
    chain: Chain,
    #[cfg(feature = "dump")]
    parked: crate::dump::watch::Parked,
}

impl Position {
    pub(super) fn backtrace(&self) -> Backtrace {
        #[cfg(feature = "dump")]
        if let watched = self.parked.backtrace()
            && !watched.frames.is_empty()
        {
            return watched;
        }
        self.chain.backtrace()
    }
}

trait Job {
    fn poll(&mut self, context: &mut Context<'_>) -> Poll<()>;
    fn chain(&self) -> Chain;
    fn fail(&mut self, error: JoinError);
}

struct Spawned<F: Future> {
    future: Pin<Box<F>>,
    chain: fn(&F) -> Chain,
    promise: Promise<F::Output>,
}

impl<F: Future> Job for Spawned<F> {
    fn poll(&mut self, context: &mut Context<'_>) -> Poll<()> {
        self.future.as_mut().poll(context).map(|output| self.promise.keep(Ok(output)))
    }

    fn chain(&self) -> Chain {
        (self.chain)(&self.future)
    }

    fn fail(&mut self, error: JoinError) {
        self.promise.keep(Err(error));
    }
}

/// A place in [`Tasks`]. Places are used again, so the number tells whether it is still that task's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TaskId {
    number: u64,
    place: usize,
}

/// The tasks that have not ended. One is taken out while it is polled, so that it can spawn.
#[derive(Default)]
pub(super) struct Tasks<'a> {
    places: Vec<Option<Task<'a>>>,
    free: Vec<usize>,
    spawned: u64,
}

impl<'a> Tasks<'a> {
    pub(super) fn add(&mut self, mut task: Task<'a>) -> TaskId {
        let place = self.free.pop().unwrap_or_else(|| {
            self.places.push(None);
            self.places.len() - 1
        });
        self.spawned += 1;
        task.label.number = self.spawned;
        self.places[place] = Some(task);
        TaskId { number: self.spawned, place }
    }

    /// Takes a task out, unless it has ended. Its place is kept until `put_back` or `release`.
    pub(super) fn take(&mut self, id: TaskId) -> Option<Task<'a>> {
        self.places[id.place].take_if(|task| task.label.number == id.number)
    }

    pub(super) fn put_back(&mut self, id: TaskId, task: Task<'a>) {
        self.places[id.place] = Some(task);
    }

    pub(super) fn release(&mut self, id: TaskId) {
        self.free.push(id.place);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.free.len() == self.places.len()
    }

    /// Oldest first.
    pub(super) fn ids(&self) -> Vec<TaskId> {
        let places = self.places.iter().enumerate();
        let mut ids: Vec<_> = places
            .filter_map(|(place, task)| Some(TaskId { number: task.as_ref()?.label.number, place }))
            .collect();
        ids.sort_unstable();
        ids
    }
}
