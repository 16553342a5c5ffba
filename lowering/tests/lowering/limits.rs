//! Large functions are lowered, and those past a limit are refused without overflowing the stack.

use explicit_fsm_lowering::{Edition, Options, check_nesting, entry, lower};
use proc_macro2::TokenStream;

/// The stack on which rustc runs a macro.
const RUSTC_STACK: usize = 8 << 20;

/// What opens and what closes one level of each kind of nesting.
const NESTINGS: [(&str, &str); 4] = [("{", "}"), ("if flag {", "}"), ("loop {", "}"), ("(", ")")];

fn function(body: &str) -> TokenStream {
    format!("async fn large(flag: bool) {{ {body} }}").parse().unwrap()
}

fn nested((open, close): (&str, &str), levels: usize) -> String {
    format!("{} pause().await {}", open.repeat(levels), close.repeat(levels))
}

fn on_rustc_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(RUSTC_STACK);
        thread.spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

#[track_caller]
fn assert_lowered(body: &str, await_points: usize) {
    let states = on_rustc_stack(|| {
        check_nesting(&function(body)).unwrap();
        let expansion = entry::attribute(TokenStream::new(), function(body)).to_string();
        assert!(!expansion.contains("compile_error"));
        let function = syn::parse2(function(body)).unwrap();
        lower(&function, &Options::new(Edition::E2024)).unwrap().machine().states
    });
    assert_eq!(states.iter().filter(|state| state.awaits.is_some()).count(), await_points);
}

#[track_caller]
fn assert_refused(body: &str, message: &str) {
    let expansion =
        on_rustc_stack(|| entry::attribute(TokenStream::new(), function(body)).to_string());
    assert!(expansion.contains(message), "no refusal says: {message}");
}

#[test]
fn a_thousand_await_points_are_lowered() {
    assert_lowered(&"pause().await;".repeat(1000), 1000);
}

#[test]
fn each_kind_of_nesting_is_lowered_128_deep() {
    for nesting in NESTINGS {
        assert_lowered(&nested(nesting, 128), 1);
    }
}

#[test]
fn input_just_inside_the_limits_does_not_overflow_the_stack() {
    assert_lowered(&nested(("if flag {", "}"), 158), 1);
    assert_lowered(&format!("{}{{ pause().await }}", "if flag {} else ".repeat(250)), 1);
    assert_lowered(&format!("pause().await{}", " && flag".repeat(250)), 1);
    assert_lowered(&format!("pause().await{}", " + 1".repeat(1000)), 1);
}

#[test]
fn too_many_await_points_are_refused() {
    assert_refused(&"pause().await;".repeat(4097), "more than 4096 await points");
}

#[test]
fn macros_that_await_count_towards_the_limit() {
    let function = syn::parse2(function(&"pending!();".repeat(4097))).unwrap();
    let refusal = lower(&function, &Options::new(Edition::E2024)).err().unwrap();
    assert!(refusal.to_string().contains("more than 4096 await points"));
}

#[test]
fn deeper_nesting_is_refused() {
    for nesting in NESTINGS {
        for levels in [160, 5000] {
            assert_refused(&nested(nesting, levels), "brackets nest more than 160 deep");
        }
    }
}

#[test]
fn a_longer_chain_is_refused() {
    for (start, link, end) in [
        ("pause().await", " + 1", ""),
        ("pause().await", ".next()", ""),
        ("pause().await", " as u8", ""),
        ("", "!", "pause().await"),
        ("", "return ", "pause().await"),
        ("", "|a, b| ", "1"),
        ("", "if flag {} else ", "{ pause().await }"),
    ] {
        for links in [1025, 20_000] {
            let body = format!("{start}{}{end}", link.repeat(links));
            assert_refused(&body, "chain more than 1024");
        }
    }
}
