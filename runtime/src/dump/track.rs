//! The list of tracked tasks, and the future that keeps its entry true.

use super::watch::{Parked, watch};
use super::{Activity, Dump, Task};
use crate::inspect::shorten;
use crate::sync::lock;
use core::fmt;
use core::panic::Location;
use core::pin::Pin;
use core::sync::atomic::{AtomicU64, Ordering};
use core::task::{Context, Poll};
use std::boxed::Box;
use std::collections::BTreeMap;
use std::string::String;
use std::sync::{Arc, Mutex};
use std::time::Instant;
use std::vec::Vec;

/// Locked when a task begins and ends. A poll locks only its own entry.
static TASKS: Mutex<BTreeMap<u64, Arc<Mutex<Entry>>>> = Mutex::new(BTreeMap::new());
static NEXT_NUMBER: AtomicU64 = AtomicU64::new(0);

struct Entry {
    name: String,
    future: &'static str,
    tracked_at: &'static Location<'static>,
    activity: Activity,
    since: Instant,
    parked: Parked,
}

/// Lists `future` in [`tasks`] until it ends or is dropped. Wrap what you hand to `spawn`.
#[track_caller]
pub fn track<F: Future>(name: impl Into<String>, future: F) -> Tracked<F> {
    let entry = Arc::new(Mutex::new(Entry {
        name: name.into(),
        future: core::any::type_name::<F>(),
        tracked_at: Location::caller(),
        activity: Activity::Unpolled,
        since: Instant::now(),
        parked: Parked::default(),
    }));
    let number = NEXT_NUMBER.fetch_add(1, Ordering::Relaxed);
    lock(&TASKS).insert(number, Arc::clone(&entry));
    Tracked { future: Box::pin(future), listing: Some(Listing { number, entry }) }
}

/// Where each tracked task is. It polls none and waits for no poll, so it works from any thread,
/// also while an executor is stuck.
pub fn tasks() -> Dump {
    let entries: Vec<_> = lock(&TASKS).values().cloned().collect();
    let tasks = entries.iter().map(|entry| {
        let entry = lock(entry);
        Task {
            name: entry.name.clone(),
            future: shorten(entry.future),
            tracked_at: entry.tracked_at,
            activity: entry.activity,
            duration: entry.since.elapsed(),
            backtrace: entry.parked.backtrace(),
        }
    });
    Dump { tasks: tasks.collect() }
}

/// The future of [`track`].
#[must_use = "futures do nothing unless you `.await` or poll them"]
pub struct Tracked<F> {
    future: Pin<Box<F>>,
    listing: Option<Listing>,
}

impl<F: Future> Future for Tracked<F> {
    type Output = F::Output;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        // Only a pending poll puts the listing back, so one that unwinds ends it too.
        let Some(listing) = self.listing.take() else { return self.future.as_mut().poll(context) };
        lock(&listing.entry).begin(Activity::Running);
        let (poll, parked) = watch(|| self.future.as_mut().poll(context));
        if poll.is_pending() {
            parked.pass_outwards();
            lock(&listing.entry).begin(Activity::Parked).parked = parked;
            self.listing = Some(listing);
        }
        poll
    }
}

impl<F> fmt::Debug for Tracked<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tracked").finish_non_exhaustive()
    }
}

impl Entry {
    fn begin(&mut self, activity: Activity) -> &mut Self {
        (self.activity, self.since) = (activity, Instant::now());
        self
    }
}

/// Keeps an entry in the list.
struct Listing {
    number: u64,
    entry: Arc<Mutex<Entry>>,
}

impl Drop for Listing {
    fn drop(&mut self) {
        lock(&TASKS).remove(&self.number);
    }
}
