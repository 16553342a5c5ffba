//! `max_size` is checked when code is generated. A case that passes makes trybuild build the cases,
//! where it would otherwise only check them.

mod messages;

#[test]
fn a_machine_over_its_budget_fails_to_build() {
    let cases = messages::Cases::new();
    cases.pass("ui-tests/budget/within.rs");
    cases.compile_fail("ui-tests/budget/over*.rs");
}
