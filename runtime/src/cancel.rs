//! Tests that a function may be cancelled wherever it suspends.
//!
//! ```
//! use explicit_fsm::{cancel, explicit_fsm, leaf};
//!
//! #[explicit_fsm]
//! async fn transfer(from: &mut u32, to: &mut u32) {
//!     *from -= 10;
//!     leaf::yield_once().await;
//!     *to += 10;
//! }
//!
//! let result = cancel::at_each_point(|trial| {
//!     let (mut from, mut to) = (100, 0);
//!     trial.run(transfer(&mut from, &mut to));
//!     assert_eq!(from + to, 100, "money is lost");
//! });
//! assert_eq!(result.unwrap_err().backtrace.frames[0].state, "YieldOnce");
//! ```

use crate::StateMachine;
use crate::block_on::Signal;
use crate::inspect::Backtrace;
use crate::panic::catch;
use core::fmt;
use core::pin::pin;
use core::task::{Context, Poll, Waker};
use core::time::Duration;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

/// Each trial starts from the beginning, so the polls grow with the square of this.
const MOST_POINTS: usize = 1000;
const PATIENCE: Duration = Duration::from_secs(5);

/// Calls `test` once for each time that its machine suspends, and once more to let it finish.
///
/// `test` sets up, hands a machine to [`Trial::run`], and then checks with `assert!` what must hold
/// however the machine ended. The result lists where the machine was cancelled in each trial, or is
/// the first failure. A machine that suspends over 1,000 times is refused: see [`at_first_points`].
pub fn at_each_point(mut test: impl FnMut(Trial<'_>)) -> Result<Vec<Backtrace>, Failure> {
    let mut points = at_first_points(MOST_POINTS + 1, &mut test)?;
    match points.pop() {
        Some(backtrace) if points.len() == MOST_POINTS => {
            Err(Failure { cause: Cause::TooManyPoints, suspensions: MOST_POINTS + 1, backtrace })
        }
        last => Ok(points.into_iter().chain(last).collect()),
    }
}

/// As [`at_each_point`], but stops after `points` trials. It is for a machine that never ends.
pub fn at_first_points(
    points: usize,
    mut test: impl FnMut(Trial<'_>),
) -> Result<Vec<Backtrace>, Failure> {
    let mut passed = Vec::new();
    for cancel_at in 1..=points {
        let mut progress = Progress::default();
        let checked =
            catch(|| test(Trial { cancel_at, patience: PATIENCE, progress: &mut progress }));
        let Progress { stage, suspensions, backtrace } = progress;
        let cause = match (stage, checked) {
            (Stage::Cancelled, Ok(())) => {
                passed.push(backtrace);
                continue;
            }
            (Stage::Finished, Ok(())) => break,
            (Stage::NeverWoken, _) => Cause::NeverWoken,
            (Stage::Cancelled, Err(message)) => Cause::FailedWhenCancelled(message),
            (Stage::Finished, Err(message)) => Cause::FailedWhenFinished(message),
            (Stage::Running, Err(message)) => Cause::Panicked(message),
            (Stage::Running, Ok(())) => Cause::NotRun,
        };
        return Err(Failure { cause, suspensions, backtrace });
    }
    Ok(passed)
}

/// One run of a test, in which the machine is cancelled at one point.
#[derive(Debug)]
#[must_use = "hand the machine to `Trial::run`"]
pub struct Trial<'a> {
    cancel_at: usize,
    patience: Duration,
    progress: &'a mut Progress,
}

#[derive(Debug, Default)]
struct Progress {
    stage: Stage,
    suspensions: usize,
    backtrace: Backtrace,
}

#[derive(Debug, Default)]
enum Stage {
    #[default]
    Running,
    Cancelled,
    Finished,
    NeverWoken,
}

impl Trial<'_> {
    /// Sets how long to wait for a wake at a point before this trial's. The default is 5 seconds.
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Runs the machine on this thread, and drops it at this trial's point. Returns its output if
    /// it finishes first.
    pub fn run<M: StateMachine>(self, machine: M) -> Option<M::Output> {
        let (mut machine, signal, progress) = (pin!(machine), Signal::new(), self.progress);
        let waker = Waker::from(Arc::clone(&signal));
        let (stage, output) = loop {
            if let Poll::Ready(output) = machine.as_mut().poll(&mut Context::from_waker(&waker)) {
                break (Stage::Finished, Some(output));
            }
            progress.suspensions += 1;
            if progress.suspensions == self.cancel_at {
                break (Stage::Cancelled, None);
            }
            if !signal.wait_at_most(self.patience) {
                break (Stage::NeverWoken, None);
            }
        };
        (progress.stage, progress.backtrace) = (stage, machine.backtrace());
        output
    }
}

/// The first trial that failed. `Debug` prints as `Display` does, so `unwrap()` reads well.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong.
    pub cause: Cause,
    /// How often the machine had suspended in that trial.
    pub suspensions: usize,
    /// Where it was when it was dropped. This is empty if it did not get so far.
    pub backtrace: Backtrace,
}

/// Why a trial failed. The text is the message of a panic.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The check, or a destructor, panicked after the machine was cancelled.
    FailedWhenCancelled(String),
    /// The check panicked though the machine had run to its end.
    FailedWhenFinished(String),
    /// The set-up or a poll panicked.
    Panicked(String),
    /// The machine was not woken within [`Trial::patience`], so later points were out of reach.
    NeverWoken,
    /// The machine suspends more often than [`at_each_point`] tries.
    TooManyPoints,
    /// The test did not call [`Trial::run`].
    NotRun,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let point = self.suspensions;
        match &self.cause {
            Cause::FailedWhenCancelled(message) => {
                write!(f, "not safe to cancel at suspension {point}: {message}")
            }
            Cause::FailedWhenFinished(message) => {
                write!(f, "the check fails even if nothing is cancelled: {message}")
            }
            Cause::Panicked(message) => write!(f, "panicked before it was cancelled: {message}"),
            Cause::NeverWoken => write!(
                f,
                "no wake came at suspension {point}; \
                 if it should wait there, use `at_first_points({point}, ..)`"
            ),
            Cause::TooManyPoints => {
                write!(f, "it suspends over {MOST_POINTS} times; use `at_first_points`")
            }
            Cause::NotRun => write!(f, "the test did not hand a machine to `Trial::run`"),
        }?;
        self.backtrace.fmt_below(f)
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Failure {}
