//! Put [`#[explicit_fsm]`](macro@explicit_fsm) on an `async fn` and it becomes a visible state
//! machine: an enum with one variant for each await point, and a `match` that polls it.

#![no_std]
#![warn(missing_docs)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[doc(hidden)]
pub mod expansion;
pub mod leaf;
mod state;

#[cfg(feature = "std")]
mod block_on;
#[cfg(feature = "std")]
mod compare;
#[cfg(feature = "std")]
mod meter;
#[cfg(feature = "std")]
mod sync;
#[cfg(feature = "alloc")]
mod table;
#[cfg(feature = "std")]
pub mod trace;

pub use explicit_fsm_macros::explicit_fsm;
pub use state::{State, StateMachine};

#[cfg(feature = "std")]
pub use self::{
    block_on::block_on,
    compare::{Comparison, Run, compare, compare_pair},
};
