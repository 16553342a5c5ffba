//! Generates async functions from seeds, and compares each with and without the attribute.

mod batch;
mod code;
mod eject;
pub mod flip;
mod generate;
mod judge;
mod shrink;
mod tally;
mod toolchain;
mod verdict;

pub use generate::{Function, Topic};
pub use judge::Judge;
pub use shrink::shrink;
pub use tally::Tally;
pub use toolchain::Options;
pub use verdict::Verdict;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
