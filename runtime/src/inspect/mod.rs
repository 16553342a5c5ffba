//! What [`layout`](crate::StateMachine::layout) and [`backtrace`](crate::StateMachine::backtrace)
//! return. Each prints as text and can be read as data.
//!
//! Type names are for people: they are shortened, and may change with the compiler.

mod backtrace;
mod layout;
mod report;
mod type_name;

#[cfg(feature = "std")]
pub(crate) use backtrace::Chain;
pub use backtrace::{Backtrace, Frame};
pub use layout::{Callee, Culprit, HeldValue, Layout, MachineLayout, StateLayout};
// `cargo fsm` shortens the names in debug info alike.
#[doc(hidden)]
pub use type_name::shorten;

/// Marks, in every view, a future that rustc made from a macro call.
pub(crate) const COMPILER_MADE: &str = "compiler-made future";
