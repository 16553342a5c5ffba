//! The lowering behind `#[explicit_fsm]`: from an `async fn` to a state machine, as tokens or as
//! plain data. The attribute, `cargo fsm` and the snapshot helper all call it.
//!
//! | Pass | What it does |
//! |---|---|
//! | `items`, `cfg` | Take items out of the body, and remove what is configured off. |
//! | `resolve` | Finds what each name means, and what is known of each macro. |
//! | `split` | Makes each await a statement, and names the temporaries around it. |
//! | `cut` | Cuts the body into one arm for each state and join. |
//! | `flow` | Finds last uses, moves and borrows. |
//! | `residence`, `rooms` | Give held values their slots, and decide which slots share bytes. |
//! | `checked` | Writes the body as it was split, for rustc to borrow-check. |
//! | `emit` | Writes the expansion. |
//! | `graph` | Makes the state graph, which names nothing of the runtime. |
//! | `sketch`, `describe` | Print that as a `model::Sketch`, or as a `model::Machine`. |
//!
//! This crate is a detail of `explicit-fsm`, and its API follows no stability promise.

#![cfg_attr(
    not(feature = "views"),
    expect(dead_code, reason = "some results are only for the views")
)]

mod bits;
mod body;
mod cfg;
mod checked;
mod cut;
#[cfg(feature = "views")]
mod describe;
mod emit;
mod ends;
mod flips;
mod flow;
mod fragments;
#[cfg(feature = "views")]
mod graph;
mod identity;
mod ir;
mod items;
mod limits;
mod lints;
mod lower;
mod marks;
mod members;
#[cfg(feature = "views")]
pub mod model;
mod names;
mod options;
mod original;
mod parts;
mod patterns;
mod places;

mod questions;
mod quotation;
mod redefined;
mod residence;
mod resolve;
mod rooms;
mod signature;
#[cfg(feature = "views")]
mod sketch;
mod split;
pub mod stages;
mod tokens;
#[cfg(feature = "views")]
mod views;
mod wrapped;

pub use limits::check_nesting;
pub use options::{Edition, Options};
#[cfg(feature = "views")]
pub use views::{Lowered, Subject, lower};
