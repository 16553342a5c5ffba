//! What must not compile, and what the compiler then says.

mod messages;

#[test]
fn messages() {
    let cases = messages::Cases::new();
    // rustc rejects these without the attribute too, and must give the same reason with it.
    cases.compile_fail("ui-tests/rejected/*.rs");
    // These are valid without the attribute, or misuse it.
    cases.compile_fail("ui-tests/refused/*.rs");
}

/// A case that passes makes trybuild build the cases, where it would otherwise only check them.
#[test]
fn rewrites_build_and_late_refusals_do_not() {
    let cases = messages::Cases::new();
    cases.pass("ui-tests/rewritten.rs");
    cases.pass("ui-tests/shadowed_label.rs");
    cases.compile_fail("ui-tests/refused/built/*.rs");
    // Programs written to break memory safety. Those that compile are in `tests/exact/cases/reviews`.
    cases.compile_fail("ui-tests/reviews/*.rs");
}
