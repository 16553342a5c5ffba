//! Runs `checks.js` on pages, in each headless browser that is installed.

#[expect(dead_code, reason = "some of its functions are only shown")]
#[path = "../../files/traced.rs"]
pub mod traced;

mod launch;

use crate::{Folder, MARKUP, SHOP, assert_has, many_awaits};
use explicit_fsm::trace::{record, record_up_to};
use explicit_fsm::{StateMachine, block_on};
use launch::Browser;
use std::env;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::task::{Context, Waker};
use traced::{exits, hurry, laps, roll};

const TRACED: &str = include_str!("../../files/traced.rs");
const CHECKS: &str = include_str!("checks.js");

#[test]
fn the_page_works_in_chromium() {
    let chromium = Browser::chromium();
    let is_ci = env::var("CI").as_deref() == Ok("true");
    assert!(chromium.is_some() || !is_ci, "CI needs `chromium` on PATH");
    check_in(chromium, "Chromium");
}

#[test]
fn the_page_works_in_firefox() {
    check_in(Browser::firefox(), "Firefox");
}

#[test]
fn a_trace_of_a_namesake_is_refused() {
    let (folder, trace) = (Folder::with("traced.rs", TRACED), trace_of(traced::A.run()));
    let refusal = |file: &str, function: &str, trace: &str| {
        folder.write("t.json", trace);
        folder.failure(&format!("html {file} {function} --trace t.json")).1
    };
    // The first release saves no `name`, so its traces are told apart by their lines.
    let unnamed = trace.replace(r#""name": "A::run","#, "");
    assert_ne!(unnamed, trace);
    for trace in [&trace, &unnamed] {
        for other in ["B::run", "Twin::run"] {
            let message = format!("this is a trace of `A::run`, not of `{other}`");
            assert_has(&refusal("traced.rs", other, trace), &message);
        }
        assert_has(&folder.output("html traced.rs A::run --trace t.json"), "Poll 1 of 1");
    }

    folder.write("traced.rs", format!("\n{TRACED}"));
    assert_has(&refusal("traced.rs", "Twin::run", &trace), "a trace of `A::run`");
    assert_has(&refusal("traced.rs", "B::run", &unnamed), "goes from Step to Step2");
    folder.write("other.rs", TRACED.replace("impl A", "impl C"));
    assert_has(&refusal("other.rs", "C::run", &trace), "a trace of `A::run`");
    // Here `C` may be another name for `A`.
    folder.write("traced.rs", TRACED.replace("impl A", "impl C"));
    assert_has(&folder.output("html traced.rs C::run --trace t.json"), "Poll 1 of 1");
}

pub fn trace_of(machine: impl StateMachine) -> String {
    trace_up_to(1000, machine)
}

fn trace_up_to(polls: usize, machine: impl StateMachine) -> String {
    let (future, recording) = record_up_to(polls, machine);
    drop(catch_unwind(AssertUnwindSafe(|| block_on(future))));
    recording.trace().to_json()
}

/// The trace of a machine that has been polled twice: while it waits, and once it is dropped.
fn unfinished(machine: impl StateMachine) -> [String; 2] {
    let (mut future, recording) = record(machine);
    for _ in 0..2 {
        assert!(Pin::new(&mut future).poll(&mut Context::from_waker(Waker::noop())).is_pending());
    }
    let waiting = recording.trace().to_json();
    drop(future);
    [waiting, recording.trace().to_json()]
}

fn pages() -> Folder {
    let folder = Folder::with("traced.rs", TRACED);
    let (large, wide) = (include_str!("../../files/large.rs"), include_str!("../../files/wide.rs"));
    for (source, function) in [
        (SHOP, "größe"),
        (MARKUP, "markup"),
        (large, "serve_connection"),
        (wide, "copy_all"),
        (wide, "deep"),
        (wide, "tangle"),
        (&many_awaits(20), "many"),
    ] {
        folder.write("a.rs", source);
        assert_eq!(folder.output(&format!("html a.rs {function} -o {function}.html")), "");
    }
    let [waiting, dropped] = unfinished(roll());
    for (page, function, trace) in [
        ("roll", "roll", trace_of(roll())),
        ("waiting", "roll", waiting),
        ("dropped", "roll", dropped),
        ("gap", "roll", trace_up_to(2, roll())),
        ("none-kept", "roll", trace_up_to(0, roll())),
        ("laps", "laps", trace_of(laps())),
        ("laps-release", "laps", include_str!("../../files/laps-release.json").to_owned()),
        ("hurry", "hurry", trace_of(hurry())),
        ("fails", "exits", trace_of(exits(1))),
        ("returns", "exits", trace_of(exits(2))),
        ("panics", "exits", trace_of(exits(3))),
        ("either", "exits", trace_of(exits(4))),
        ("finishes", "exits", trace_of(exits(9))),
    ] {
        folder.write("t.json", trace);
        folder.output(&format!("html traced.rs {function} --trace t.json -o {page}.html"));
    }
    folder
}

fn check_in(browser: Option<Browser>, name: &str) {
    let Some(browser) = browser else {
        // Unlike `eprintln!`, this is not captured by the test harness.
        let notice = format!("SKIPPED the test of the page in {name}, which is not on PATH");
        #[expect(clippy::explicit_write, reason = "the test harness would hide `eprintln!`")]
        return writeln!(io::stderr(), "{notice}").unwrap();
    };
    let folder = pages();
    folder.write("checks.js", [include_str!("viewer.js"), CHECKS].concat());
    let driver = r#"<!doctype html><meta charset="utf-8"><body><script src="checks.js"></script>"#;
    folder.write("checks.html", driver);
    let results = browser.results(&folder.0.path().join("checks.html"));
    let failed: Vec<_> = results.iter().filter(|line| !line.starts_with("passed")).collect();
    assert!(failed.is_empty(), "{failed:#?}");
    assert_eq!(results.len(), CHECKS.matches("\ncheck(").count());
}
