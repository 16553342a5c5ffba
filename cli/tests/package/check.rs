//! `cargo fsm check`, and its baseline.

use crate::{Package, assert_has, line_of};

const SOURCE: &str = include_str!("files/guarded.rs");
const LIB: &str = "src/lib.rs";
const BASELINE: &str = "fsm-baseline.toml";

fn guarded() -> Package {
    let package = Package::with(LIB, SOURCE);
    assert_has(&package.failure("fsm check"), "there is no baseline");
    assert_has(&package.output("fsm check --update"), "Wrote 6 futures to fsm-baseline.toml");
    package
}

/// The errors of the check after an edit, which is then taken back.
#[track_caller]
fn after(package: &Package, old: &str, new: &str) -> String {
    package.replace(LIB, old, new);
    let errors = package.failure("fsm check");
    package.write(LIB, SOURCE);
    errors
}

#[test]
fn a_deleted_drop_fails() {
    let package = guarded();
    for (name, function, ty, declaration, later) in [
        ("guard", "count", "MutexGuard<Vec<u8>>", "let mut guard", 3),
        ("borrow", "accepted", "Option<Ref<u8>>", "let borrow", 4),
        ("lock", "tasks::{async block}", "MutexGuard<u8>", "let mut lock", 3),
    ] {
        let line = line_of(SOURCE, declaration);
        let expected = format!(
            "error: src/lib.rs:{line}:1: `{function}` newly holds a guard across the await on line {}: `{name}: {ty}`",
            line + later
        );
        assert_has(&after(&package, &format!("drop({name});"), ""), &expected);
    }
    let temporary =
        after(&package, "drop(guard);", "drop(guard); ready(total.lock().unwrap().len()).await;");
    assert_has(&temporary, "`temporary MutexGuard<Vec<u8>>`");
}

#[test]
fn only_a_guard_that_is_there_counts() {
    let package = Package::with(LIB, include_str!("files/guards.rs"));
    let futures = package.futures("");
    assert_eq!(futures.len(), 9);
    for future in futures {
        let values = future["states"][1]["values"].as_array().unwrap();
        let guards = values.iter().filter(|value| !value["guard"].is_null()).count();
        assert_eq!(
            guards,
            usize::from(future["name"].as_str().unwrap().starts_with("held")),
            "{future:#}"
        );
    }
    package.output("fsm check --update");
    package.replace(LIB, "drop(pair.0);", "");
    assert_has(&package.failure("fsm check"), "`pair: (MutexGuard<u8>, String)`");
}

#[test]
fn growth_fails_and_names_the_value_that_grew() {
    let package = guarded();
    let errors = after(&package, "1000", "1500");
    let place = format!("error: src/lib.rs:{}:1:", line_of(SOURCE, "1000"));
    let cause = "by more than 10% and 64 B";
    assert_has(
        &errors,
        &format!(
            "{place} `read` grew from 3002 B to 3502 B, {cause}: `buffer: [u8; 1500]` has 1500 B"
        ),
    );
    assert_has(
        &errors,
        &format!("{place} `serve` grew from 3003 B to 3503 B, {cause}: in `read`, `buffer"),
    );

    let new = "pub async fn new() { let big = [0u8; 5000]; read().await; black_box(&big); }";
    let errors = after(&package, "pub struct Permit;", new);
    assert_has(&errors, "`new` is new and has 8003 B, over 4096 B: `big: [u8; 5000]`");

    package.replace(LIB, "1000", "1200");
    package.output("fsm check");
}

#[test]
fn moving_code_changes_nothing() {
    let package = guarded();
    let baseline = package.read(BASELINE);
    let block = "    black_box(&async { read().await });\n";
    let swapped = SOURCE.replace(block, "").replace("    });\n", &format!("    }});\n{block}"));
    let mut items: Vec<_> = swapped.split("\n\n").collect();
    items.reverse();
    package.write(LIB, &items.join("\n\n\n").replace(".await", "\n\t.await"));
    package.output("fsm check");
    package.output("fsm check --update");
    assert_eq!(package.read(BASELINE), baseline);

    package.write(LIB, &format!("pub mod inner {{ {} }}", SOURCE.replace('\n', " ")));
    package.output("fsm check");
}

#[test]
fn the_limits_can_be_set_and_are_kept() {
    let package = guarded();
    package.replace(BASELINE, "guards = []", "guards = [\"app::Permit\"]");
    package.replace(BASELINE, "growth_percent = 10", "growth_percent = 50");
    package.output("fsm check --update");
    let permit = after(&package, "let table", "let permit = vec![Permit]; let table");
    assert_has(&permit, "`permit: Vec<Permit>`");
    package.replace(LIB, "1000", "2000");
    package.output("fsm check");
}

/// The stored file is of format version 1, which must stay readable. Its sizes are for 64 bits.
#[test]
fn a_stored_baseline_is_read_or_refused_with_the_cause() {
    let package = guarded();
    let written = package.read(BASELINE);
    let mut stored = include_str!("files/baseline-1.toml").to_owned();
    for key in ["compiler = ", "target = "] {
        let line = |text: &str| text.lines().find(|it| it.starts_with(key)).unwrap().to_owned();
        stored = stored.replace(&line(&stored), &line(&written));
    }
    assert_eq!(written, stored);
    package.write(BASELINE, &format!("\u{feff}{}", stored.replace('\n', "\r\n")));
    assert_has(&package.output("fsm check"), "Checked 6 futures");

    let edited = |old: &str, new: &str| {
        package.write(BASELINE, &stored.replacen(old, new, 1));
        package.cargo("fsm check")
    };
    let (code, _, notes) = edited("compiler = \"", "compiler = \"0.");
    assert!(code == Some(0) && notes.contains("the baseline is from rustc 0."), "{notes}");
    let at = |part| format!("fsm-baseline.toml:{}:", line_of(&stored, part));
    for (old, new, expected) in [
        ("target = \"", "target = \"other-", "the baseline is for other-".to_owned()),
        ("\"dev\"", "\"release\"", "with the profile release".to_owned()),
        ("version = 1", "version = 2\nnew = 1", "format version 2".to_owned()),
        ("bytes = 3002", "bytes = many", at("bytes = 3002")),
        ("bytes = 3002", "byte = 3002", at("bytes = 3002")),
        ("[[future]]", "<<<<<<< HEAD", at("[[future]]")),
    ] {
        let (code, _, errors) = edited(old, new);
        assert_eq!(code, Some(1), "{new}");
        assert_has(&errors, &expected);
    }
}
