//! What `cargo fsm sketch` prints.

use crate::{Folder, assert_has, cargo_fsm, succeed};
use std::path::Path;

/// The sketch of a file, with each run of white space as one space.
fn sketch(source: &str) -> String {
    let text = Folder::with("a.rs", source).output("sketch a.rs");
    syn::parse_file(&text).expect(&text);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn an_arm_has_the_users_statements() {
    for (body, expected) in [
        (
            "let x = a().await; b(x).await",
            "let Ready(x) = future.poll(cx) else { return Pending };",
        ),
        ("v.push(a().await);", "v.push(output); *self = Done; return Ready(());"),
        ("v.count.total += a().await;", "v.count.total += output;"),
        ("let ok = v == a().await;", "let ok = v == output;"),
        ("g(h(), a().await);", "let operand = h(); *self = A { future: a(), operand, v };"),
        (
            "g(h(), &k()).await;",
            "let operand = h(); let temp = k(); *self = G { future: g(operand, &temp),",
        ),
        ("v.g().h().await;", "*self = H { future: v.g().h(), v };"),
        ("assert!(a().await, \"{}\", 1);", "assert!(output, \"{}\", 1);"),
        ("let b = matches!(v, A | B); a().await", "let b = matches!(v, A | B);"),
        (
            "let S { x, y: z } = v; a(S { x, y: z }).await",
            "let S { x, y: z } = v; *self = A { future: a(S { x, y: z })",
        ),
        ("let c = || { return 1 }; a(c).await", "let c = || { return 1 };"),
        (
            "for x in v { a(x).await }",
            "if let Some(x) = iter.next() { *self = A { future: a(x), iter }; }",
        ),
        (
            "if p { a().await } else { let g = lock(); } b();",
            "let g = lock(); // `g` goes out of scope. b();",
        ),
        (
            "loop { a().await; if p { let g = lock(); break } } b();",
            "// `g` goes out of scope. b();",
        ),
        ("{ let g = lock(); a().await; } b();", "// `g` goes out of scope. b();"),
        (
            "loop { for x in g() { if x { continue } if !x { return } } a().await }",
            "if x { continue; }",
        ),
        (
            "'l: loop { a().await; for x in g() { if x { continue 'l } } }",
            "*self = A { future: a(), v }; continue 'poll;",
        ),
        ("let v = g(&v); a().await; println!(\"{v}\");", "let v = g(&outer_v);"),
        ("println!(\"{v:?}\"); let v = g(&v); a().await;", "println!(\"{outer_v:?}\");"),
        ("ready(1).await;", "let Poll::Ready(_) = future.poll(cx) else { return Poll::Pending };"),
        (
            "select! { Some(x) = a() => g(x), _ = b() => {} }",
            "Some(x) = a() => First(x), _ = b() => Second,",
        ),
        ("select! { Some(x) = a() => g(x), _ = b() => {} }", "match output { First(x) => { g(x);"),
    ] {
        assert_has(&sketch(&format!("async fn f(mut v: V) {{ {body} }}")), expected);
    }
}

#[test]
fn a_short_join_is_repeated_and_a_long_one_is_a_state() {
    let after = |rest: &str| sketch(&format!("async fn f() {{ if p {{ a().await }} {rest} }}"));
    assert_eq!(after("one();").matches("one();").count(), 2);
    let long = after("one(); two(); three(); four();");
    assert_eq!(long.matches("one();").count(), 1);
    assert_has(&long, "/// Paths meet here, and nothing waits. AfterIf,");
}

#[test]
fn a_method_has_the_type_and_the_generics_of_its_impl() {
    let text =
        sketch("impl<T: Clone> Pool<T> { async fn get(&self) -> T { Self::take(self).await } }");
    assert_has(&text, "enum Get<T> { Start { this: &Pool },");
    assert_has(&text, "impl<T: Clone> Future for Get<T> {");
    assert_has(&text, "future: Pool::take(this)");
}

#[test]
fn a_function_that_the_attribute_refuses_has_a_sketch() {
    let source = "async fn f() {\n loop { twice!(if a().await { break }); } b().await }";
    assert_has(&Folder::with("a.rs", source).failure("expand a.rs").1, "cannot show `f`");
    let text = sketch(source);
    assert_has(&text, "// The attribute refuses line 2,");
    assert_has(&text, "*self = B { future: b() };");
    assert_has(&sketch("async fn f(__explicit_n: u8) {}"), "// The attribute refuses line 1,");
}

#[test]
fn a_module_of_the_users_is_not_taken_for_the_runtime() {
    let source = "async fn f(s: S) { let my_fsm::First(n) = s; a().await; my_fsm::apply(n) }";
    assert_has(&sketch(source), "Parts of `s` may have been moved.");
    assert_has(&Folder::with("a.rs", source).output("expand a.rs --all"), "my_fsm::apply(");
}

#[test]
fn the_sketch_of_every_case_parses_and_has_nothing_of_the_runtime() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for cases in ["tests/exact/cases", "tests/ecosystem/cases"] {
        let text = succeed(&mut cargo_fsm(&root, &format!("sketch {cases} --edition 2021")));
        assert!(syn::parse_file(&text).unwrap().items.len() > 80);
        for word in [
            "__fsm",
            "__hole",
            "__bare",
            "'__state",
            "__scope",
            "__comment",
            " fsm::",
            "(fsm::",
            "_.recast",
        ] {
            assert_eq!(text.lines().find(|line| line.contains(word)), None);
        }
    }
}
