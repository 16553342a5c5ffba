//! The lowering behind `#[explicit_fsm]`: from an `async fn` to a state machine, as tokens or as
//! plain data. The attribute, `cargo fsm` and the snapshot helper all call it.
//!
//! | Folder | What it has |
//! |---|---|
//! | `syntax` | Helpers over tokens, and the options. |
//! | `ir` | The data that passes hand each other, up to the state graph. |
//! | `passes` | From a body to its states, and what each holds. |
//! | `print` | From those to the slot form, the checked copy, the sketch and the tables. |
//! | `entry` | The attribute, and the calls that `cargo fsm` makes. |
//!
//! This crate is a detail of `explicit-fsm`, and its API follows no stability promise.

#![cfg_attr(
    not(feature = "views"),
    expect(dead_code, reason = "some results are only for the views")
)]

pub mod entry;
mod ir;
mod passes;
mod print;
mod syntax;

#[cfg(feature = "views")]
pub use entry::eject;
#[cfg(feature = "views")]
pub use entry::views::{Lowered, Subject, lower};
#[cfg(feature = "views")]
pub use ir::model;
pub use syntax::limits::check_nesting;
pub use syntax::options::{Edition, Options};
