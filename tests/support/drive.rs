//! Runs a future under every schedule, cancels it after each poll, and makes it panic at each point.

use crate::fault::{arm, catch, passed};
use crate::log::HEADING;
use crate::record;
use crate::step::{MIXED, ONCE, READY, Schedule, TWICE, follow};
use std::fmt::Debug;
use std::hint::black_box;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};

const POLL_LIMIT: usize = 500;

/// Each poll gets a waker of its own, so a stale context shows in the log.
struct NumberedWaker(usize);

impl Wake for NumberedWaker {
    fn wake(self: Arc<Self>) {
        record(format_args!("wake {}", self.0));
    }
}

/// Calls `f` below `depth` frames of junk. A value that wrongly lives on the stack of `poll` then
/// changes address from one poll to the next, and its old place is overwritten.
#[inline(never)]
fn below(depth: usize, f: &mut dyn FnMut()) {
    let junk = black_box([0xA5u8; 2048]);
    if depth == 0 {
        f()
    } else {
        below(depth - 1, f)
    }
    black_box(&junk);
}

/// Runs `f` and logs the message if it panics.
fn attempt<T>(f: impl FnOnce() -> T) -> Option<T> {
    catch(f).inspect_err(|message| record(format_args!("panicked: {message}"))).ok()
}

/// A future whose output is only logged. All else in the driver is compiled once, not for each case.
trait Case {
    fn poll_and_log(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()>;
}

impl<F: Future<Output: Debug>> Case for F {
    fn poll_and_log(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        self.poll(cx).map(|output| record(format_args!("output: {output:?}")))
    }
}

type Make<'a, 'b> = &'b dyn Fn() -> Pin<Box<dyn Case + 'a>>;

/// What a run came to.
#[derive(Default)]
struct Run {
    polls: usize,
    /// The points passed before the future was dropped.
    before_drop: usize,
    points: usize,
}

thread_local! {
    /// Whether a future that has panicked is polled once more. One of the plain form may then go on.
    pub static POLLS_AFTER_A_PANIC: std::cell::Cell<bool> = const { std::cell::Cell::new(true) };
}

fn run(make: Make, schedule: Schedule, cancel: Option<usize>, panic_at: Option<usize>) -> Run {
    record(format_args!(
        "{HEADING}pending {schedule:?}, cancel after {cancel:?}, panic at {panic_at:?}"
    ));
    follow(schedule);
    arm(panic_at);
    let Some(mut future) = attempt(make) else { return Run::default() };
    let (mut polls, mut finished, mut is_spared) = (0, false, false);
    while !finished && polls < cancel.unwrap_or(POLL_LIMIT) {
        polls += 1;
        record(format_args!("poll {polls}"));
        let waker = Waker::from(Arc::new(NumberedWaker(polls)));
        below(8, &mut || ());
        below(polls % 3, &mut || {
            let poll = attempt(|| future.as_mut().poll_and_log(&mut Context::from_waker(&waker)));
            finished = poll != Some(Poll::Pending);
            is_spared = poll.is_none() && !POLLS_AFTER_A_PANIC.get();
        });
    }
    if finished && !is_spared {
        // A finished `async fn` panics when polled again; the wording is not compared.
        let again = catch(|| future.as_mut().poll_and_log(&mut Context::from_waker(Waker::noop())));
        record(format_args!("extra poll panics: {}", again.is_err()));
    }
    let before_drop = passed();
    record("dropping the future");
    below(8, &mut || ());
    attempt(|| drop(future));
    Run { polls, before_drop, points: passed() }
}

fn run_all(make: Make) {
    let [ready, once, ..] = [READY, ONCE, TWICE, MIXED].map(|each| run(make, each, None, None));
    let cancelled: Vec<Run> = (0..once.polls).map(|k| run(make, ONCE, Some(k), None)).collect();
    for (schedule, whole) in [(READY, ready), (ONCE, once)] {
        for point in 0..whole.points {
            run(make, schedule, None, Some(point));
        }
    }
    for cancelled in cancelled {
        for point in cancelled.before_drop..cancelled.points {
            run(make, ONCE, Some(cancelled.polls), Some(point));
        }
    }
    arm(None);
}

/// Runs the future that `make` returns under every schedule, and cancels it after each number of
/// polls from zero up. Then each event and each destructor panics in turn, also while cancelling.
pub fn drive<'a, F: Future<Output: Debug> + 'a>(make: impl Fn() -> F) {
    run_all(&|| Box::pin(make()));
}
