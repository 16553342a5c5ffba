//! Put [`#[explicit_fsm]`](macro@explicit_fsm) on an `async fn` and it becomes a visible state
//! machine: an enum with one variant for each await point, and a `match` that polls it.

#![no_std]
#![warn(missing_docs)]

#[cfg(feature = "std")]
extern crate std;

#[doc(hidden)]
pub mod expansion;
mod state;

pub use explicit_fsm_macros::explicit_fsm;
pub use state::{State, StateMachine};
