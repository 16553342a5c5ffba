//! Put [`#[explicit_fsm]`](macro@explicit_fsm) on an `async fn` and it becomes a visible state
//! machine: an enum with one variant for each await point, and a `match` that polls it.
//!
//! ```
//! use explicit_fsm::{block_on, compare, explicit_fsm, leaf::yield_once};
//!
//! #[explicit_fsm]
//! async fn checksum(bytes: [u8; 1000]) -> u32 {
//!     yield_once().await;
//!     bytes.into_iter().map(u32::from).sum()
//! }
//!
//! assert_eq!(block_on(checksum([1; 1000])), 1000);
//!
//! // The same function as rustc lowers it gives the same output after as many polls.
//! let both = compare(|| checksum([1; 1000]));
//! assert_eq!(both.explicit.output, both.native.output);
//! assert_eq!(both.explicit.polls, both.native.polls);
//! assert!(both.explicit.size < 1024);
//! ```
//!
//! [`StateMachine`] tells which state a machine is in, what it holds and where it is parked.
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

/// # Examples
///
/// ```
/// use explicit_fsm::{StateMachine, block_on, explicit_fsm, leaf::yield_once};
///
/// struct Counter(u32);
///
/// #[explicit_fsm(max_size = 64)]
/// impl Counter {
///     async fn add(&mut self, amount: u32) -> u32 {
///         yield_once().await;
///         self.0 += amount;
///         self.0
///     }
///
///     #[explicit_fsm(skip)]
///     async fn reset(&mut self) {
///         self.0 = 0;
///     }
/// }
///
/// let mut counter = Counter(1);
/// let machine = counter.add(2);
/// assert_eq!(machine.state().name(), "Start");
/// assert_eq!(block_on(machine), 3);
/// block_on(counter.reset());
/// ```
pub use explicit_fsm_macros::explicit_fsm;
pub use state::{State, StateMachine};

#[cfg(feature = "std")]
pub use self::{
    block_on::block_on,
    compare::{Comparison, Run, Runs, compare, compare_pair, measure},
};
