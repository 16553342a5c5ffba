//! Runs a machine and rustc's own future for the same function, and says what each did.

use crate::meter::Meter;
use crate::table::{Align, Table};
use crate::{StateMachine, block_on};
use core::fmt;
use core::future::poll_fn;
use core::pin::pin;
use core::task::Context;
use std::format;
use std::string::{String, ToString};

/// Runs the machine that `call` returns, and then rustc's own future for a second such call.
///
/// Only this function's own lowering differs: annotated callees stay lowered in both runs.
/// For a call that borrows mutably, use [`compare_pair`].
///
/// ```
/// use explicit_fsm::{compare, explicit_fsm, leaf};
///
/// #[explicit_fsm]
/// async fn double(n: u32) -> u32 {
///     leaf::yield_once().await;
///     n * 2
/// }
///
/// let both = compare(|| double(21));
/// assert_eq!((both.explicit.output, both.explicit.polls), (42, 2));
/// assert_eq!((both.native.output, both.native.polls), (42, 2));
/// println!("{both}");
/// ```
pub fn compare<M: StateMachine>(mut call: impl FnMut() -> M) -> Comparison<M::Output> {
    let explicit = Run::of(call());
    Comparison { explicit, native: Run::of(call().into_native()) }
}

/// As [`compare`], for two calls that are made already. The first runs as a machine, and then the
/// second as rustc's own future.
pub fn compare_pair<M: StateMachine>(explicit: M, native: M) -> Comparison<M::Output> {
    Comparison { explicit: Run::of(explicit), native: Run::of(native.into_native()) }
}

/// Two runs of one function. It prints as a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison<T> {
    /// The run of the machine.
    pub explicit: Run<T>,
    /// The run of the future that rustc makes for the function without the attribute.
    pub native: Run<T>,
}

/// What one future did from its first poll to its last.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run<T> {
    /// What the function returned.
    pub output: T,
    /// The size of the future in bytes.
    pub size: usize,
    /// How often it was polled.
    pub polls: usize,
    /// How often its waker was woken.
    pub wakes: usize,
    /// How often its waker was cloned.
    pub waker_clones: usize,
}

impl<T> Run<T> {
    fn of<F: Future<Output = T>>(future: F) -> Self {
        let (mut future, mut meter, mut polls) = (pin!(future), Meter::default(), 0);
        let output = block_on(poll_fn(|context| {
            polls += 1;
            future.as_mut().poll(&mut Context::from_waker(&meter.waker(context.waker())))
        }));
        let (wakes, waker_clones) = (meter.take_wakes(), meter.take_clones());
        Self { output, size: size_of::<F>(), polls, wakes, waker_clones }
    }
}

impl<T: fmt::Debug> fmt::Display for Comparison<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [explicit, native] = [&self.explicit, &self.native].map(|run| {
            [
                format!("{:?}", run.output),
                format!("{} B", run.size),
                run.polls.to_string(),
                run.wakes.to_string(),
                run.waker_clones.to_string(),
            ]
        });
        let mut table = Table::new([Align::Left; 3]);
        table.row(["", "explicit", "native"].map(String::from));
        let labels = ["output", "size", "polls", "wakes", "waker clones"];
        for ((label, explicit), native) in labels.into_iter().zip(explicit).zip(native) {
            table.row([label.into(), explicit, native]);
        }
        table.fmt(f)
    }
}
