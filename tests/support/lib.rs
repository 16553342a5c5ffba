//! What the tests share: values that report what happens to them, and a driver that runs a future
//! in every way that could tell it from another.
//!
//! No line of a log depends on an address, a size or a type name, so two futures that behave alike
//! leave the same log.

mod anchor;
mod drive;
mod edition;
mod fault;
mod log;
mod noisy;
mod step;

pub use drive::{POLLS_AFTER_A_PANIC, drive};
pub use fault::{dropped, eval, event};
pub use log::{
    assert_same, difference, difference_beyond, difference_but_for_unwinding, only_leaks_less,
    record,
};
pub use noisy::{Noisy, noisy};
pub use step::{Step, pause, step};

/// Passes a value through, provided that it is `Send`.
pub fn require_send<T: Send>(value: T) -> T {
    value
}
