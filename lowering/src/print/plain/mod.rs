//! The plain form: an enum whose variants hold the real values, and an `impl Future` in which the
//! user's statements are safe code. `#[explicit_fsm(name = ..)]` and `cargo fsm eject` both print it.
//!
//! | File | What it does |
//! |---|---|
//! | `heading` | Names the lifetimes and `impl Trait` types of the signature. |
//! | `written`, `probe` | Find the types: from what the user wrote, or by asking rustc. |
//! | `knowledge`, `contents` | Say what each use does to a value, and so what each state holds. |
//! | `steps`, `scopes`, `shape` | Turn each arm into statements whose scopes end where the user's did. |
//! | `names` | Names the values, so that none hides another. |
//! | `statements`, `expressions` | Write those statements as Rust. |
//! | `declaration`, `poll` | Write the enum, and its `impl Future`. |
//! | `named`, `eject` | Put these together for the attribute, and for the command. |

mod contents;
mod declaration;
#[cfg(feature = "views")]
pub mod eject;
mod expressions;
pub mod heading;
mod inspection;
mod knowledge;
mod machine;
pub mod named;
mod names;
mod poll;
mod probe;
mod runtime;
mod scopes;
mod shape;
mod statements;
mod steps;
mod written;

#[cfg(feature = "views")]
pub use {
    knowledge::{Facts, Use},
    statements::Probe,
};
