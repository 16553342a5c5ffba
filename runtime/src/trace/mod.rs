//! Records what a machine does in each poll.
//!
//! ```
//! use explicit_fsm::{block_on, explicit_fsm, leaf, trace};
//!
//! #[explicit_fsm]
//! async fn wait() {
//!     leaf::pending_times(2).await;
//! }
//!
//! let (future, recording) = trace::record(wait());
//! block_on(future);
//! let trace = recording.trace();
//! assert_eq!(trace.polls.len(), 3);
//! println!("{trace}");
//! ```

#[cfg(feature = "json")]
mod json;
mod record;
mod timeline;

#[cfg(feature = "json")]
pub use json::LoadError;
pub use record::{Recorded, Recording, record, record_up_to};

#[cfg(feature = "json")]
use serde::{Deserialize, Serialize};
use std::string::String;
use std::vec::Vec;

/// The run of one machine. It prints as a timeline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(Serialize, Deserialize))]
#[non_exhaustive]
pub struct Trace {
    /// The name of the function.
    pub function: String,
    /// The same, after its type if it is a method, such as `Client::get`. A trace that the first
    /// release saved has none.
    #[cfg_attr(feature = "json", serde(skip_serializing_if = "Option::is_none"))]
    pub name: Option<String>,
    /// Its source file, as `file!()` gives it.
    pub file: String,
    /// All its states: `Start`, the await points in source order, `Done`, `Panicked`.
    pub states: Vec<TracedState>,
    /// The polls that were kept, in order.
    pub polls: Vec<TracedPoll>,
    /// How many polls were not kept. They show as a gap in [`TracedPoll::number`].
    pub polls_left_out: u64,
    /// Whether the machine was dropped before it ended.
    pub cancelled: bool,
}

/// A state of the traced function.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(Serialize, Deserialize))]
#[non_exhaustive]
pub struct TracedState {
    /// The name of the variant.
    pub name: String,
    /// The source line of the await. For the other states, the line of the function's name.
    pub line: u32,
    /// Whether it awaits a future that rustc made from a macro call.
    pub compiler_made: bool,
    /// How many polls began in this state, counting those left out.
    pub polls: u64,
}

/// One poll. States are given as indices into [`Trace::states`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(Serialize, Deserialize))]
#[non_exhaustive]
pub struct TracedPoll {
    /// Which poll this was, counting from 1.
    pub number: u64,
    /// The state in which it began.
    pub before: usize,
    /// The await points that it arrived at and left again, their futures being ready at once.
    pub through: Vec<usize>,
    /// How many more it passed through after those.
    pub through_left_out: u64,
    /// The last of those that are left out. A trace that the first release saved has none.
    #[cfg_attr(feature = "json", serde(skip_serializing_if = "Option::is_none"))]
    pub last_left_out: Option<usize>,
    /// The state in which it left the machine.
    pub after: usize,
    /// Whether it arrived at `after`, perhaps round a loop from that same state. If not, it never
    /// left it: the future was still pending. A trace that the first release saved does not say.
    #[cfg_attr(feature = "json", serde(skip_serializing_if = "Option::is_none"))]
    pub arrived: Option<bool>,
    /// How it ended.
    pub result: PollResult,
    /// The wakes from the start of this poll to the start of the next.
    pub wakes: usize,
    /// The clones of the waker in the same time.
    pub waker_clones: usize,
    /// When it began, in nanoseconds after the first poll did.
    pub started_ns: u64,
    /// How long it took, in nanoseconds.
    pub took_ns: u64,
}

/// How a poll ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(Serialize, Deserialize), serde(rename_all = "lowercase"))]
pub enum PollResult {
    /// It returned `Poll::Pending`.
    Pending,
    /// It returned `Poll::Ready`.
    Ready,
    /// It unwound.
    Panicked,
}
