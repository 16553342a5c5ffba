//! Reads source files, finds their async fns, and formats what the lowering makes of them.
//!
//! This crate is a detail of `cargo-fsm` and `explicit-fsm-snapshot`, and its API follows no
//! stability promise.

#![forbid(unsafe_code)]

mod edition;
mod error;
mod find;
mod folder;
mod format;
mod source;
mod stack;
pub mod table;

pub use edition::{Editions, edition_named, year};
pub use error::Error;
pub use find::Function;
pub use folder::files;
pub use format::{Listing, configuration, filled, items as format_items};
pub use source::{Source, read_text};
pub use stack::on_large_stack;
