//! Runs the futures of `polls.rs`, `named.rs` and `by_hand.rs`, and measures time and instructions.

use crate::polls::{ROUNDS, machine, rustc};
use crate::{by_hand, named};
use std::convert::Infallible;
use std::hint::black_box;
use std::pin::{Pin, pin};
use std::process::Command;
use std::task::{Context, Poll, Waker};
use std::time::Instant;

/// How many runs callgrind counts.
pub const COUNTED_RUNS: u64 = 1000;

pub struct Run {
    pub bytes: usize,
    pub polls: u64,
    pub output: u64,
}

/// One workload, written in one way.
pub struct Subject {
    pub workload: &'static str,
    pub author: &'static str,
    /// The name of `run` in the object file.
    pub symbol: &'static str,
    /// Makes a future from a seed, polls it to its end and drops it.
    pub run: fn(u64) -> Run,
}

/// What a workload gives.
trait Output {
    fn number(self) -> u64;
}

impl Output for u64 {
    fn number(self) -> u64 {
        self
    }
}

impl Output for Result<u64, Infallible> {
    fn number(self) -> u64 {
        let Ok(number) = self;
        number
    }
}

/// Kept out of line, like an executor's call into a task.
#[inline(never)]
fn poll_once<F: Future>(future: Pin<&mut F>, context: &mut Context<'_>) -> Poll<F::Output> {
    future.poll(context)
}

macro_rules! subjects {
    ($($workload:ident $rest:tt: $($author:ident)*;)*) => {
        &[$($(subjects!($workload $author $rest)),*),*]
    };
    ($workload:ident $author:ident ($($rest:expr)?)) => {{
        #[inline(never)]
        #[unsafe(export_name = concat!(stringify!($workload), "_", stringify!($author)))]
        fn run(seed: u64) -> Run {
            let mut future = pin!($author::$workload(seed, $(black_box($rest))?));
            let (mut context, mut polls) = (Context::from_waker(Waker::noop()), 0);
            loop {
                polls += 1;
                if let Poll::Ready(output) = poll_once(black_box(future.as_mut()), &mut context) {
                    return Run { bytes: size_of_val(&*future), polls, output: output.number() };
                }
            }
        }
        let symbol = concat!(stringify!($workload), "_", stringify!($author));
        Subject { workload: stringify!($workload), author: stringify!($author), symbol, run }
    }};
}

pub const SUBJECTS: &[Subject] = subjects! {
    straight_line(): rustc machine named by_hand;
    loop_pending(ROUNDS): rustc machine named by_hand;
    loop_ready(ROUNDS): rustc machine named;
    nested_8(): rustc machine;
    buffer_4k(): rustc machine;
    strings(): rustc machine named;
    middleware(): named by_hand;
};

impl Subject {
    pub fn repeat(&self, runs: u64) {
        (0..runs).for_each(|seed| _ = black_box((self.run)(black_box(seed))));
    }

    /// The instructions of a run, if valgrind is installed.
    pub fn instructions(&self) -> Option<u64> {
        let report = Command::new("valgrind")
            .args(["--tool=callgrind", &format!("--toggle-collect={}", self.symbol)])
            .arg(concat!("--callgrind-out-file=", env!("CARGO_TARGET_TMPDIR"), "/compare.out"))
            .arg(std::env::current_exe().ok()?)
            .args(["--count", self.symbol])
            .output()
            .ok()?;
        let report = String::from_utf8_lossy(&report.stderr);
        let total: u64 = report.split_once("Collected : ")?.1.lines().next()?.parse().ok()?;
        Some(total / COUNTED_RUNS)
    }
}

/// The nanoseconds of a run, in each subject's best batch. They take turns, to share any noise.
pub fn times() -> Vec<f64> {
    const BATCH: u64 = 2000;
    let mut best = vec![f64::INFINITY; SUBJECTS.len()];
    for _ in 0..300 {
        for (subject, best) in SUBJECTS.iter().zip(&mut best) {
            let started = Instant::now();
            subject.repeat(BATCH);
            *best = best.min(started.elapsed().as_secs_f64() * 1e9 / BATCH as f64);
        }
    }
    best
}
