//! `cargo fsm eject`.

mod code;
mod exact;
mod file;

use crate::Package;
use std::path::Path;

const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const LIB: &str = "src/lib.rs";
const IN_PLACE: &str = "fsm eject src/lib.rs --in-place";

/// A library that depends on pin-project-lite, and has more in its manifest.
fn library(content: &str, more: &str) -> Package {
    let package = Package::with(LIB, content);
    package.manifest(&format!("[dependencies]\npin-project-lite = \"0.2\"\n{more}"));
    std::fs::copy(Path::new(PROJECT).join("Cargo.lock"), package.path("Cargo.lock")).unwrap();
    package
}

/// Fails if the package has an error or a warning.
#[track_caller]
fn assert_clean(package: &Package) {
    let (code, _, errors) = package.cargo("check --all-targets --quiet");
    assert_eq!((code, errors.as_str()), (Some(0), ""), "{}", package.read(LIB));
}
