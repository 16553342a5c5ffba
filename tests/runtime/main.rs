//! Tests of what the crate `explicit-fsm` offers beside the attribute.

mod backtrace;
mod block_on;
mod cancel;
mod compare;
#[cfg(feature = "dump")]
mod dump;
mod exceptions;
mod executor;
mod heap;
mod layout;
mod leaf;
mod named;
mod named_by_hand;
mod sizes;
mod trace;

use explicit_fsm::inspect::Backtrace;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

fn poll_once<F: Future>(future: Pin<&mut F>) -> Poll<F::Output> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}

/// The number of the first line of `source` that contains `text`.
fn line_of(source: &str, text: &str) -> u32 {
    (1..).zip(source.lines()).find(|(_, line)| line.contains(text)).expect("the text is there").0
}

/// The depth, function and state of each frame.
fn outline(backtrace: &Backtrace) -> Vec<(usize, &'static str, &'static str)> {
    backtrace.frames.iter().map(|frame| (frame.depth, frame.function, frame.state)).collect()
}
