//! A program with tokio, tracing, async-trait and the attribute. It is one test, as they take long to build.

use crate::advice::assert_saves;
use crate::{Package, assert_has, line_of, named};
use serde_json::Value;
use std::path::Path;

const PROXY: &str = include_str!("files/proxy.rs");
const MAIN: &str = "src/main.rs";

#[test]
fn macros_and_wrappers_hide_nothing() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let package = Package::with(MAIN, PROXY);
    package.manifest(&format!(
        r#"[dependencies]
        async-trait = "0.1"
        explicit-fsm = {{ path = {:?} }}
        tokio = {{ version = "1", features = ["macros", "rt", "sync", "time"] }}
        tracing = "0.1"
        [profile.dev]
        debug = false"#,
        project.join("runtime")
    ));
    std::fs::copy(project.join("Cargo.lock"), package.path("Cargo.lock")).unwrap();
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("proxy");
    package.write(".cargo/config.toml", &format!("build.target-dir = {target:?}"));

    let buffer = format!(
        "20480 Link::read_command buffer: [u8; 20480] src/main.rs:{}",
        line_of(PROXY, "20480")
    );
    assert_has(&package.output("fsm sizes"), &buffer);

    let futures = package.futures("");
    let mut names: Vec<_> = futures.iter().map(|future| future["name"].as_str().unwrap()).collect();
    names.sort();
    let all = "Link::call, Link::idle, Link::lowered, Link::lowered::{async block}, \
               Link::read_command, main, main::{async block}, serve, traced, traced::{body}";
    assert_eq!(names.join(", "), all);
    let chain = |name| {
        let link = |link: &Value| {
            format!("{}:{}", link["future"].as_str().unwrap(), link["value"]["line"])
        };
        Vec::from_iter(named(&futures, name)["chain"].as_array().unwrap().iter().map(link))
    };
    let at = |name, part| format!("{name}:{}", line_of(PROXY, part));
    let end = at("Link::read_command", "20480");
    let spawned = [at("main::{async block}", "serve(Link"), at("serve", "select!"), end.clone()];
    assert_eq!(chain("main::{async block}"), spawned);
    assert_eq!(chain("Link::call")[2..], [at("traced::{body}", "join!"), end]);

    let lowered = named(&futures, "Link::lowered");
    assert_eq!(lowered["line"], line_of(PROXY, "fn lowered"));
    let bytes = |key| lowered[key].as_u64().unwrap();
    assert!(bytes("bytes") > 500 && bytes("bytes") + 400 < bytes("rustc_bytes"), "{lowered:#}");
    assert_has(&package.output("fsm sizes Link::call"), "request: [u8; 300] used later");

    package.output("fsm check --update");
    assert!(!package.read("fsm-baseline.toml").contains(" across "));
    package.replace(MAIN, "drop(guard);", "");
    package.replace(MAIN, "drop(entered);", "");
    package.replace(MAIN, "1), link.read_command()", "1), Box::pin(link.read_command())");
    let errors = package.failure("fsm check");
    assert_has(&errors, "`guard: MutexGuard<u32>`");
    assert_has(&errors, "`entered: Entered`");
    assert_saves(named(&futures, "serve"), "box_future", &package.futures("serve")[0]);
}
