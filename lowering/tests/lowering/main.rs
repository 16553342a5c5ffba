//! The lowering as a library: its limits, and how many states it makes.

mod editions;
mod limits;
mod stages;
mod states;
