//! Runs futures, such as a machine and rustc's own for the same function, and says what each did.

use crate::meter::Meter;
use crate::state::number_of_state;
use crate::table::{Align, Table};
use crate::{StateMachine, block_on};
use core::fmt;
use core::future::poll_fn;
use core::pin::pin;
use core::task::Context;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

/// Runs the machine that `call` returns, and then rustc's own future for a second such call.
///
/// Only this function's own lowering differs: annotated callees stay lowered in both runs.
/// For a call that borrows mutably, use [`compare_pair`].
///
/// It panics if the machine is not in `Start`, which only a named one can have left.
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
#[track_caller]
pub fn compare<M: StateMachine>(mut call: impl FnMut() -> M) -> Comparison<M::Output> {
    let explicit = measure(unpolled(call()));
    Comparison { explicit, native: measure(unpolled(call()).into_native()) }
}

/// As [`compare`], for two calls that are made already. The first runs as a machine, and then the
/// second as rustc's own future.
#[track_caller]
pub fn compare_pair<M: StateMachine>(explicit: M, native: M) -> Comparison<M::Output> {
    let (explicit, native) = (unpolled(explicit), unpolled(native));
    Comparison { explicit: measure(explicit), native: measure(native.into_native()) }
}

#[track_caller]
fn unpolled<M: StateMachine>(machine: M) -> M {
    assert!(
        number_of_state(&machine) == 0,
        "only a machine in `Start` can be compared, and this one of `{}` is in `{}`",
        M::describe().function,
        machine.state().name(),
    );
    machine
}

/// Runs any future to its end with [`block_on`], and says what it did.
///
/// ```
/// let run = explicit_fsm::measure(std::future::ready(7_u8));
/// assert_eq!((run.output, run.size, run.polls, run.wakes), (7, 2, 1, 0));
/// ```
pub fn measure<F: IntoFuture>(future: F) -> Run<F::Output> {
    let (mut future, mut meter, mut polls) = (pin!(future.into_future()), Meter::default(), 0);
    let output = block_on(poll_fn(|context| {
        polls += 1;
        future.as_mut().poll(&mut Context::from_waker(&meter.waker(context.waker())))
    }));
    let (wakes, waker_clones) = (meter.take_wakes(), meter.take_clones());
    Run { output, size: size_of::<F::IntoFuture>(), polls, wakes, waker_clones }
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

/// Several runs, each with a name. It prints as a table, with a line for each.
///
/// ```
/// use explicit_fsm::{Runs, leaf, measure};
///
/// let runs = Runs::from_iter([
///     ("at once", measure(async {})),
///     ("later", measure(leaf::pending_times(2))),
/// ]);
/// assert_eq!(runs.runs[1].1.polls, 3);
/// println!("{runs}");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Runs<T> {
    /// In the order in which they were given.
    pub runs: Vec<(String, Run<T>)>,
}

impl<Name: Into<String>, T> FromIterator<(Name, Run<T>)> for Runs<T> {
    fn from_iter<I: IntoIterator<Item = (Name, Run<T>)>>(runs: I) -> Self {
        Self { runs: runs.into_iter().map(|(name, run)| (name.into(), run)).collect() }
    }
}

const LABELS: [&str; 5] = ["output", "size", "polls", "wakes", "waker clones"];

impl<T: fmt::Debug> Run<T> {
    /// One for each of [`LABELS`].
    fn cells(&self) -> [String; 5] {
        [
            format!("{:?}", self.output),
            format!("{} B", self.size),
            self.polls.to_string(),
            self.wakes.to_string(),
            self.waker_clones.to_string(),
        ]
    }
}

impl<T: fmt::Debug> fmt::Display for Runs<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Align::{Left, Right};
        let mut table = Table::new([Left, Left, Right, Right, Right, Right]);
        let runs = self.runs.iter().map(|(name, run)| (name.clone(), run.cells()));
        for (name, cells) in [(String::new(), LABELS.map(String::from))].into_iter().chain(runs) {
            let [output, size, polls, wakes, clones] = cells;
            table.row([name, output, size, polls, wakes, clones]);
        }
        table.fmt(f)
    }
}

impl<T: fmt::Debug> fmt::Display for Comparison<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (explicit, native) = (self.explicit.cells(), self.native.cells());
        let mut table = Table::new([Align::Left; 3]);
        table.row(["", "explicit", "native"].map(String::from));
        for ((label, explicit), native) in LABELS.into_iter().zip(explicit).zip(native) {
            table.row([label.into(), explicit, native]);
        }
        table.fmt(f)
    }
}
