//! Each file in `cases/` must leave the same log with the attribute as without it.
//!
//! To add a test, add a file there: `build.rs` finds it.

// The cases are odd on purpose.
#![allow(clippy::all)]

include!(concat!(env!("OUT_DIR"), "/cases.rs"));
