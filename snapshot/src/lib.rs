//! The state machine of an `async fn` as text, for snapshot tests on stable Rust.
//!
//! ```no_run
//! # mod insta { pub use std::dbg as assert_snapshot; }
//! insta::assert_snapshot!(explicit_fsm_snapshot::sketch("src/lib.rs", "copy_all"));
//! insta::assert_snapshot!(explicit_fsm_snapshot::states("src/lib.rs", "copy_all"));
//! insta::assert_snapshot!(explicit_fsm_snapshot::expansion("src/lib.rs", "Client::get"));
//! ```
//!
//! The function is read from its source file, and need not carry `#[explicit_fsm]`. `cargo test`
//! runs a test in the folder of its package, so a relative path starts there. The edition is that
//! of the file's package.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

use explicit_fsm_source::{Editions, Error, Function, Source, on_large_stack, table};
use std::path::Path;

/// The machine of `function`, which is `name` or `Type::name`, in `file`, as a tutorial would write
/// it: an enum, and its `poll`.
///
/// It has no line numbers, so it does not change when the function moves.
///
/// # Panics
/// If the file cannot be read or parsed, or has no one such function.
#[track_caller]
pub fn sketch(file: impl AsRef<Path>, function: &str) -> String {
    view(file.as_ref(), function, |source, function| Ok(source.sketch(function, false)?.text))
}

/// The formatted expansion of `function`, which is `name` or `Type::name`, in `file`.
///
/// It has the enum and its `poll`. The copies and tables that only rustc reads are folded.
///
/// # Panics
/// If the file cannot be read or parsed, has no one such function, or the lowering refuses it.
#[track_caller]
pub fn expansion(file: impl AsRef<Path>, function: &str) -> String {
    view(file.as_ref(), function, |source, function| Ok(source.expansion(function, false)?.text))
}

/// A short table of the states of `function`, which is `name` or `Type::name`, in `file`.
///
/// It has no line numbers, and changes only when the awaits or the held values do.
///
/// # Panics
/// As [`expansion`] does.
#[track_caller]
pub fn states(file: impl AsRef<Path>, function: &str) -> String {
    view(file.as_ref(), function, |source, function| Ok(table::states(&source.machine(function)?)))
}

#[track_caller]
fn view(file: &Path, name: &str, show: fn(&Source, &Function) -> Result<String, Error>) -> String {
    let text = on_large_stack(|| {
        let source = Source::read(file, &mut Editions::new(None))?;
        show(&source, source.function(name)?)
    });
    match text {
        Ok(text) => text,
        Err(error) => panic!("{error}"),
    }
}
