//! Put [`#[explicit_fsm]`](macro@explicit_fsm) on an `async fn` and it becomes a visible state
//! machine: an enum with one variant for each await point, and a `match` that polls it.
//!
//! | Feature | Default | What it adds |
//! |---|---|---|
//! | none | | The attribute, `state()`, `max_size` and the leaf futures that need no thread |
//! | `alloc` | yes | `layout()` and `backtrace()` |
//! | `std` | yes | `block_on`, `compare`, `measure`, and the modules `trace`, `executor` and `cancel` |
//! | `json` | no | Saving and loading traces |
//! | `dump` | no | The module `dump`, which shows where every task of a program is parked |

#![no_std]
#![warn(missing_docs)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[doc(hidden)]
pub mod expansion;
mod held;
pub mod leaf;
mod state;

#[cfg(feature = "alloc")]
pub mod inspect;
#[cfg(feature = "alloc")]
mod table;

#[cfg(feature = "std")]
mod block_on;
#[cfg(feature = "std")]
pub mod cancel;
#[cfg(feature = "std")]
mod compare;
#[cfg(feature = "std")]
pub mod executor;
#[cfg(feature = "std")]
mod meter;
#[cfg(feature = "std")]
mod panic;
#[cfg(feature = "std")]
mod sync;
#[cfg(feature = "std")]
pub mod trace;

#[cfg(feature = "dump")]
pub mod dump;

pub use explicit_fsm_macros::explicit_fsm;
pub use state::{State, StateMachine};

#[cfg(feature = "std")]
pub use self::{
    block_on::block_on,
    compare::{Comparison, Run, Runs, compare, compare_pair, measure},
};
