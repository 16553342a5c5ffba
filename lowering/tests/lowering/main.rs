//! The lowering as a library: its limits, and how many states it makes.

mod editions;
mod entry;
mod imports;
mod jumps;
mod limits;
mod states;
