//! The lowering as a library: its limits, and how many states it makes.

mod editions;
mod jumps;
mod limits;
mod stages;
mod states;
