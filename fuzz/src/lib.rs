//! Generates async functions from seeds, and compares each with and without the attribute.

mod batch;
mod code;
mod generate;
mod shrink;
mod tally;
mod toolchain;

pub use batch::{Judge, Verdict};
pub use generate::Function;
pub use shrink::shrink;
pub use tally::Tally;
pub use toolchain::Toolchain;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
