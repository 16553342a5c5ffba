//! The expansions of a handful of functions, and what the snapshot helper promises.

use explicit_fsm_snapshot::{expansion, sketch, states};
use std::fs;
use std::path::Path;

const FUNCTIONS: &str = "tests/snapshots/functions.rs";

#[test]
fn expansions_are_as_reviewed() {
    for function in ["two_rolls", "choose", "copy_all", "Basket::total", "race"] {
        let name = function.replace("::", "_").to_lowercase();
        insta::assert_snapshot!(format!("{name}_states"), states(FUNCTIONS, function));
        insta::assert_snapshot!(format!("{name}_sketch"), sketch(FUNCTIONS, function));
        insta::assert_snapshot!(format!("{name}_expansion"), expansion(FUNCTIONS, function));
    }
}

#[test]
fn the_short_form_changes_only_with_the_awaits_and_the_held_values() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("short_form.rs");
    let table = |body: &str| {
        fs::write(&path, format!("async fn f(to: Peer) {{ {body} }}")).unwrap();
        states(&path, "f")
    };
    let first = table("let n = 1; to.link().send(&pack(n), async { a() }).await; end(n)");
    let laid_out = "\n\nlet n = 1;\nto\n  .link() // Why.\n  .send(\n& pack(n),\nasync { a() },\n)\n.await; end(n)";
    assert_eq!(table(laid_out), first);
    let edited = "{ let s = x.y().z(); log(&s); } let n = 2; to.link().send(&pack(n), async { b() }).await; stop(n + 1)";
    assert_eq!(table(edited), first);
    for changed in [
        "let n = 1; let lock = lock(); to.link().send(&pack(n), async { a() }).await; end(n)",
        "let n = 1; to.link().send(&pack(n), async { a() }).await; end(n).await",
        "let n = 1; to.link().send(&zip(n), async { a() }).await; end(n)",
    ] {
        assert_ne!(table(changed), first);
    }
}

#[test]
fn a_change_to_one_statement_changes_few_lines_of_the_sketch() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sketched.rs");
    let lines = |before: &str, body: &str| {
        fs::write(&path, format!("{before}async fn f() {{ {body} }}")).unwrap();
        Vec::from_iter(sketch(&path, "f").lines().map(str::to_owned))
    };
    let body = "let n = 1; a().await; log(n); b().await; c().await";
    let first = lines("", body);
    assert_eq!(lines("\n\n", &body.replace("; ", ";\n")), first);
    let new = |body: String| lines("", &body).iter().filter(|line| !first.contains(line)).count();
    assert_eq!(new(body.replace("log(n)", "warn(n)")), 1);
    // The `let`, and then the variant, the jump to it and its arm.
    assert_eq!(new(body.replace("c()", "let held = hold(); c()")), 4);
}

#[test]
fn the_manual_shows_a_real_table() {
    let manual = include_str!("../docs/snapshots.md").replace("\r\n", "\n");
    let table = states("examples/tutorial.rs", "reach");
    assert!(manual.contains(&format!("```text\n{table}```")), "docs/snapshots.md lacks:\n{table}");
}

#[test]
#[should_panic = "no async fn `copy`; the file has:\n    two_rolls\n"]
fn an_unknown_name_panics_with_the_known_ones() {
    states(FUNCTIONS, "copy");
}
