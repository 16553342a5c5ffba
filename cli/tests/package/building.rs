//! How the package is built.

use crate::{Package, assert_has, named};
use std::fs;

const WAIT: &str = "pub async fn wait() { std::future::ready([0u8; 100]).await; }";

#[test]
fn neither_build_makes_the_other_stale() {
    let package =
        Package::with("src/main.rs", "fn main() { print!(\"{}\", size_of_val(&app::wait())) }");
    package.manifest("[lib]\ncrate-type = [\"rlib\", \"cdylib\"]\n");
    package.write("src/lib.rs", WAIT);
    package.write("build.rs", "fn main() {}");
    let size = package.output("run");
    assert_has(&package.cargo("fsm sizes").2, "Compiling app");
    for line in ["fsm sizes", "run"] {
        let (_, output, progress) = package.cargo(line);
        assert!(output.contains(&size) && !progress.contains("Compiling"), "{output}{progress}");
    }
}

#[test]
fn cargos_options_choose_what_is_measured() {
    let package = Package::with("src/lib.rs", "#[cfg(feature = \"more\")] pub async fn more() {}");
    package.manifest("members = [\"other\"]\n[features]\nmore = []\n");
    package.write("examples/demo.rs", &format!("fn main() {{}} {WAIT}"));
    package.write("other/Cargo.toml", "[package]\nname = \"other-one\"\nedition = \"2021\"\n");
    package.write("other/src/lib.rs", WAIT);
    let paths =
        |options| Vec::from_iter(package.futures(options).iter().map(|it| it["path"].clone()));
    assert_has(&package.output("fsm sizes"), "0 futures");
    assert_eq!(paths("-F more"), ["app::more"]);
    assert_eq!(paths("--example demo"), ["demo::wait"]);
    assert_eq!(paths("-p other-one --all-targets"), ["other_one::wait"]);
    assert_eq!(paths("--workspace --all-features"), ["other_one::wait", "app::more"]);
    assert_has(&package.failure("fsm sizes -p third"), "no package named `third`");

    let about = package.output("-vV");
    let host = about.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    assert_has(
        &package.output(&format!("fsm sizes -F more --target {host}")),
        &format!("{host}, dev"),
    );
}

#[test]
fn a_package_that_has_moved_is_read_in_its_new_place() {
    let package = Package::with("src/lib.rs", "");
    package.write("old/Cargo.toml", &package.read("Cargo.toml"));
    package.write("old/src/lib.rs", WAIT);
    package.futures("--manifest-path old/Cargo.toml");
    fs::rename(package.path("old"), package.path("new")).unwrap();
    let futures = package.futures("--manifest-path new/Cargo.toml");
    assert_eq!(named(&futures, "wait")["states"][1]["name"], "Ready");
}

#[test]
fn a_failed_build_shows_rustcs_errors() {
    let package = Package::with("src/main.rs", "fn main() { let _: u8 = \"one\"; }");
    let errors = package.failure("fsm sizes");
    assert_has(&errors, "error[E0308]: mismatched types");
    assert_has(&errors, "the build failed");
    package.write("Cargo.toml", "[package");
    assert_has(&package.failure("fsm sizes"), "Cargo.toml:1");
}
