//! The future that writes a trace.

use super::{PollResult, Trace, TracedPoll, TracedState};
use crate::StateMachine;
use crate::expansion::Description;
use crate::inspect::Frame;
use crate::meter::Meter;
use crate::state::number_of_state;
use crate::sync::lock;
use core::fmt;
use core::panic::AssertUnwindSafe;
use core::pin::Pin;
use core::task::{Context, Poll};
use core::time::Duration;
use std::boxed::Box;
use std::collections::VecDeque;
use std::panic::{catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex};
use std::time::Instant;
use std::vec::Vec;

const POLLS_KEPT: usize = 1000;
/// How many of the await points that one poll passes through are kept.
const PASSED_KEPT: usize = 100;

/// Wraps a machine so that its polls are recorded. Run the future on any executor, and read the
/// recording at any time. It keeps the first 500 polls and the latest 500.
pub fn record<M: StateMachine>(machine: M) -> (Recorded<M>, Recording) {
    record_up_to(POLLS_KEPT, machine)
}

/// As [`record`], but keeps at most `polls` polls: half from the start, and half from the end.
pub fn record_up_to<M: StateMachine>(polls: usize, machine: M) -> (Recorded<M>, Recording) {
    let log = Arc::new(Mutex::new(Log::new(&M::describe(), polls)));
    (Recorded { machine: Box::pin(machine), log: Arc::clone(&log) }, Recording { log })
}

/// A machine whose polls are recorded. It has the machine's output.
#[must_use = "futures do nothing unless you `.await` or poll them"]
pub struct Recorded<M> {
    machine: Pin<Box<M>>,
    log: Arc<Mutex<Log>>,
}

impl<M> Recorded<M> {
    /// The machine, to be asked its state or backtrace.
    pub fn machine(&self) -> &M {
        &self.machine
    }
}

impl<M: StateMachine> Future for Recorded<M> {
    type Output = M::Output;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<M::Output> {
        let waker = {
            let mut log = lock(&self.log);
            log.settle_counts();
            log.meter.waker(context.waker())
        };
        let (before, mut arrivals) = (number_of_state(self.machine()), Arrivals::default());
        let started = Instant::now();
        let polled = catch_unwind(AssertUnwindSafe(|| {
            let (machine, context) = (self.machine.as_mut(), &mut Context::from_waker(&waker));
            let observer = &mut |state| arrivals.push(state);
            #[cfg(feature = "dump")]
            if crate::dump::watch::is_watching() {
                return crate::dump::watch::poll_watched(machine, context, observer);
            }
            machine.poll_observed(context, observer)
        }));
        let took = started.elapsed();
        let result = match polled {
            Ok(Poll::Pending) => PollResult::Pending,
            Ok(Poll::Ready(_)) => PollResult::Ready,
            Err(_) => PollResult::Panicked,
        };
        // A named machine has no variant for `Panicked`. A poll too many does not leave `Done`.
        let panicked = M::describe().rows.len() - 1;
        let after = match polled {
            Err(_) if before != panicked - 1 => panicked,
            _ => number_of_state(self.machine()),
        };
        lock(&self.log).add((before, after), arrivals, result, (started, took));
        polled.unwrap_or_else(|panic| resume_unwind(panic))
    }
}

impl<M> Drop for Recorded<M> {
    fn drop(&mut self) {
        let mut log = lock(&self.log);
        log.trace.cancelled = !log.ended;
    }
}

impl<M> fmt::Debug for Recorded<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorded").finish_non_exhaustive()
    }
}

/// Reads what a [`Recorded`] machine has done, from any thread, also after it is gone.
#[derive(Clone)]
pub struct Recording {
    log: Arc<Mutex<Log>>,
}

impl Recording {
    /// The polls that have ended so far.
    pub fn trace(&self) -> Trace {
        let mut log = lock(&self.log);
        if !log.polling {
            log.credit_last_poll();
        }
        let mut trace = log.trace.clone();
        trace.polls.extend(log.latest.iter().cloned());
        trace
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording").finish_non_exhaustive()
    }
}

/// The await points that one poll has arrived at.
#[derive(Default)]
struct Arrivals {
    first: Vec<usize>,
    more: u64,
    /// The last two of the others, the later one first.
    latest: [Option<usize>; 2],
}

impl Arrivals {
    fn push(&mut self, state: usize) {
        if self.first.len() < PASSED_KEPT {
            self.first.push(state);
        } else {
            self.more += 1;
            self.latest = [Some(state), self.latest[0]];
        }
    }

    /// Takes back the last, at which the poll stopped.
    fn pop(&mut self) {
        if self.more > 0 {
            self.more -= 1;
            self.latest = [self.latest[1], None];
        } else {
            self.first.pop();
        }
    }
}

struct Log {
    /// Its polls are the first ones. The others are in `latest`.
    trace: Trace,
    latest: VecDeque<TracedPoll>,
    limit: usize,
    meter: Meter,
    first_started: Option<Instant>,
    polling: bool,
    ended: bool,
}

impl Log {
    fn new(description: &Description, limit: usize) -> Self {
        let states = description.rows.iter().map(|row| TracedState {
            name: row.name.into(),
            line: row.line,
            compiler_made: row.compiler_made,
            polls: 0,
        });
        let trace = Trace {
            function: description.function.into(),
            name: Some(Frame::new(description, 0, 0).name),
            file: description.file.into(),
            states: states.collect(),
            polls: Vec::new(),
            polls_left_out: 0,
            cancelled: false,
        };
        let (latest, meter) = Default::default();
        Self { trace, latest, limit, meter, first_started: None, polling: false, ended: false }
    }

    /// Closes the account of the last poll, as the next begins.
    fn settle_counts(&mut self) {
        self.credit_last_poll();
        self.polling = true;
    }

    fn credit_last_poll(&mut self) {
        let (wakes, clones) = (self.meter.take_wakes(), self.meter.take_clones());
        if let Some(poll) = self.latest.back_mut().or(self.trace.polls.last_mut()) {
            poll.wakes += wakes;
            poll.waker_clones += clones;
        }
    }

    fn add(
        &mut self,
        (before, after): (usize, usize),
        mut arrivals: Arrivals,
        result: PollResult,
        (started, took): (Instant, Duration),
    ) {
        let arrived = before != after || !arrivals.first.is_empty();
        match result {
            PollResult::Pending => arrivals.pop(),
            PollResult::Ready | PollResult::Panicked => self.ended = true,
        }
        self.polling = false;
        self.trace.states[before].polls += 1;
        let kept = self.trace.polls.len() + self.latest.len();
        let poll = TracedPoll {
            number: kept as u64 + self.trace.polls_left_out + 1,
            before,
            through: arrivals.first,
            through_left_out: arrivals.more,
            last_left_out: arrivals.latest[0],
            after,
            arrived: Some(arrived),
            result,
            wakes: 0,
            waker_clones: 0,
            started_ns: nanoseconds(started - *self.first_started.get_or_insert(started)),
            took_ns: nanoseconds(took),
        };
        if kept < self.limit / 2 {
            self.trace.polls.push(poll);
            return;
        }
        self.latest.push_back(poll);
        if kept == self.limit {
            self.latest.pop_front();
            self.trace.polls_left_out += 1;
        }
    }
}

fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}
