//! Ejects cases of `tests/exact`, and runs each beside its async fns.

use super::{IN_PLACE, LIB, PROJECT, library};
use std::fs;

const CLASSICS: &str = "basket branch builder_chain echo lent_buffer middleware no_await \
    reference_to_local retry two_rolls";

#[test]
fn the_classics_behave_as_before() {
    compare(&Vec::from_iter(CLASSICS.split(' ').map(|name| format!("classics/{name}"))));
}

#[test]
fn temporaries_moved_receivers_and_generics_behave_as_before() {
    let cases = "reviews/extension_through_two_borrows reviews/borrowed_value_with_temporaries \
        borrows/map_entry_across_await borrows/raw_pointer_to_local \
        editions/extended_temporaries expressions/awaited_future_drops_first \
        expressions/extension_through_branches moves/builder_by_value signatures/const_generics \
        signatures/generic_with_where signatures/impl_trait_arguments signatures/return_coerces \
        signatures/trait_impl";
    compare(&Vec::from_iter(cases.split(' ').map(str::to_owned)));
}

/// All the cases are modules of one file, so that rustc is asked about them together.
fn compare(cases: &[String]) {
    let (mut modules, mut calls) = (String::new(), String::new());
    for case in cases {
        let source = fs::read_to_string(format!("{PROJECT}/tests/exact/cases/{case}.rs")).unwrap();
        let code: Vec<_> = source.lines().filter(|line| !line.contains("explicit_fsm")).collect();
        let (name, code) = (case.replace('/', "_"), code.join("\n"));
        modules += &format!("pub mod {name} {{\n{code}\npub const MAIN: fn() = main;\n}}\n");
        calls += &format!(
            "if let Some(it) = support::difference_but_for_unwinding({name}::MAIN, app::{name}::MAIN) \
             {{ println!(\"{case}: {{it}}\") }}\n"
        );
    }
    let package =
        library(&modules, "support = { path = \"support\" }\n[profile.dev]\ndebug = false");
    let support = format!("{PROJECT}/tests/support/lib.rs");
    let manifest =
        format!("[package]\nname = \"support\"\nedition = \"2024\"\n[lib]\npath = {support:?}");
    package.write("support/Cargo.toml", &manifest);
    package.output(&format!("{IN_PLACE} --lib"));
    assert!(
        !package.read(LIB).lines().any(|line| line.contains("async fn ") && line.ends_with('{'))
    );

    package.write("src/main.rs", &format!("{modules}\nfn main() {{\n{calls}}}"));
    let (code, differences, warnings) = package.cargo("run --quiet");
    assert_eq!((code, &*differences, &*warnings), (Some(0), "", ""));
}
