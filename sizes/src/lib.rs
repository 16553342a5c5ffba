//! Says why the futures of a package are as large as they are, with no edit to the package.
//!
//! | Step | Result |
//! |---|---|
//! | [`build`] has cargo compile the package to object files with debug info. | [`build::Build`] |
//! | `debug_info` reads the types of rustc's futures from them. | `types::Types` |
//! | `join` adds what the lowering knows of the source, and `room` what would shrink each future. | [`report::Report`] |
//! | [`check`] compares a report with a stored [`check::Baseline`]. | [`check::Finding`] |
//!
//! This crate is a detail of `cargo-fsm`, and its API follows no stability promise.

#![forbid(unsafe_code)]

pub mod build;
pub mod check;
mod debug_info;
mod guards;
mod join;
mod names;
pub mod report;
mod room;
mod sources;
mod types;

use explicit_fsm_source::Error;

/// Describes the futures of a build. `guards` are further types that count as guards.
///
/// Call it inside [`explicit_fsm_source::on_large_stack`].
pub fn measure(build: &build::Build, guards: &[String]) -> Result<report::Report, Error> {
    let mut types = types::Types::default();
    for target in &build.targets {
        debug_info::read(&target.object, build, &mut types)?;
    }
    Ok(join::report(build, &types, guards))
}
