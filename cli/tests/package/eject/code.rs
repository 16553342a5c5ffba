//! What the ejected code is like.

use super::{IN_PLACE, LIB, assert_clean, library};
use crate::{Package, assert_has};
use std::fs;

const SHOP: &str = include_str!("../files/eject.rs");

#[test]
fn the_code_keeps_comments_and_has_no_warning() {
    let package = library(SHOP, "");
    package.output(IN_PLACE);
    assert_clean(&package);
    let code = package.read(LIB);
    for comment in SHOP.lines().filter_map(|line| Some(&line[line.find("//")?..])) {
        assert_eq!(code.matches(comment).count(), 1, "{comment} in:\n{code}");
    }
    assert_has(&code, "stringify!(a+b)");
    // A callee's enum lies inline, and each type has the shortest name that means it here.
    for field in
        [": Roll,", "seen: BTreeMap<u32, String>", "faces: std::ops::Range<u32>", "tag: Tag"]
    {
        assert_has(&code, field);
    }
    assert_eq!(code.matches("struct InPlace").count(), 1);
    assert_has(&code, "enum SendFuture");
    assert_has(&code, "struct TillCount<'a>");
}

#[test]
fn the_manual_shows_real_output() {
    let path = format!("{}/docs/eject.md", super::PROJECT);
    let page = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let blocks: Vec<_> = page.split("```").collect();
    let source = blocks.iter().find_map(|block| block.strip_prefix("rust\n")).unwrap();
    let console = blocks.iter().find_map(|block| block.strip_prefix("console\n$ cargo ")).unwrap();
    let (command, shown) = console.split_once('\n').unwrap();
    let output = Package::with(LIB, source).output(command);
    match std::env::var_os("UPDATE_DOCS") {
        Some(_) => fs::write(path, page.replace(console, &format!("{command}\n{output}"))).unwrap(),
        None => assert_eq!(output, shown, "set UPDATE_DOCS=1 to rewrite docs/eject.md"),
    }
}

#[test]
fn it_works_without_rustfmt_and_in_a_profile_that_optimises_and_aborts() {
    let package = library(SHOP, "[profile.dev]\nopt-level = 3\npanic = \"abort\"");
    package.write("rustfmt.toml", "this is no setting");
    package.output(IN_PLACE);
    assert_clean(&package);
    let plain = library(SHOP, "");
    plain.write("rustfmt.toml", "this is no setting");
    plain.output(IN_PLACE);
    assert_eq!(package.read(LIB), plain.read(LIB));
}

#[test]
fn a_future_that_was_send_stays_so_and_another_need_not_be() {
    let source = "async fn nap() {}\n\
        pub async fn shared() -> u8 { nap().await; 1 }\n\
        async fn count(one: std::rc::Rc<u8>) -> u8 { *one }\n\
        pub async fn local() -> u8 { count(1.into()).await }\n";
    let package = library(source, "");
    package.output("fsm eject src/lib.rs shared --in-place");
    package.output("fsm eject src/lib.rs local --in-place");
    package.write("tests/send.rs", "pub fn sent() -> impl Send { app::shared() }\n");
    assert_clean(&package);
}

#[test]
fn a_function_stays_if_another_target_would_break() {
    let source = "pub async fn one() -> u8 { 1 }\npub async fn two() -> u8 { 2 }\n";
    let package = library(source, "");
    // The enum of `one` would make this name ambiguous.
    let test =
        "use app::*;\nuse own::*;\nmod own { pub struct One; }\npub fn f(_: One) { _ = two(); }\n";
    package.write("tests/user.rs", test);
    let errors = package.failure(IN_PLACE);
    assert_has(&errors, "cannot eject `one`: its plain form does not compile: `One` is ambiguous");
    assert_has(&errors, "tests/user.rs:4");
    assert!(package.read(LIB).starts_with("pub async fn one() -> u8 { 1 }\npub fn two() -> Two"));
}

#[test]
fn unsafe_code_is_not_allowed_behind_the_users_back() {
    let source = "#![deny(unsafe_code)]\n\
        pub async fn first() -> u8 { let all = [1]; let one = &all; async {}.await; one[0] }\n";
    let package = library(source, "");
    assert_has(&package.failure(IN_PLACE), "[unsafe_code]");
    assert_eq!(package.read(LIB), source);
}

#[test]
fn an_async_block_borrows_a_held_value_in_edition_2018() {
    let source = "pub async fn f(text: String) -> usize { async { text.len() }.await }";
    let package = library(source, "");
    package.replace("Cargo.toml", "2024", "2018");
    package.output(IN_PLACE);
    assert_has(&package.read(LIB), "async move { (*text).len() }");
    assert_clean(&package);
}

#[test]
fn parameters_may_be_patterns() {
    let source = "pub async fn f((a, b): (u8, u8), &c: &u8) -> u8 { async {}.await; a + b + c }";
    let package = library(source, "");
    package.output(IN_PLACE);
    assert_has(&package.read(LIB), "let (a, b) = ");
    assert_clean(&package);
}

#[test]
fn a_field_of_a_temporary_is_not_moved_late() {
    let source = "fn pair() -> (Option<String>, String) { Default::default() }
        pub async fn f() -> Option<String> { pair().0.or(async { None }.await) }";
    let package = library(source, "");
    assert_has(&package.failure(IN_PLACE), "moves its receiver before an argument awaits");
}
