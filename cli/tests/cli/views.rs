//! What the views say.

use crate::{Folder, MARKUP, SHOP, assert_has, succeed};
use serde_json::{Value, json};

#[test]
fn json_says_what_is_held_and_why() {
    let output = Folder::with("shop.rs", SHOP).output("explain shop.rs copy_all --json");
    let function = &output.parse::<Value>().unwrap()["functions"][0];
    assert_eq!(function["borrows_itself"], "yes");
    let read = &function["states"][1];
    assert_eq!([&read["name"], &read["awaits"]], ["Read", "from.read(&mut buffer)"]);
    assert_eq!(read["line"], 7);
    let mut holds = read["holds"].as_array().unwrap().iter();
    let buffer = holds.find(|held| held["name"] == "buffer").unwrap();
    let borrow =
        json!({ "reason": "borrowed", "by": "&mut buffer", "line": 7, "depends_on_types": false });
    assert!(buffer["why"].as_array().unwrap().contains(&borrow), "{buffer}");
    assert_eq!(read["cancelling_drops"], json!(["future", "total", "buffer", "limit", "from"]));
    let again = json!({ "from": "Read", "to": "Read", "conditions": ["total < limit"] });
    assert!(function["edges"].as_array().unwrap().contains(&again), "{function}");
}

/// What `explain --json` says of a function with this body.
fn explained(body: &str) -> Value {
    let folder = Folder::with("a.rs", format!("async fn f(mut x: X) {{ {body} }}"));
    folder.output("explain --json a.rs").parse::<Value>().unwrap()["functions"][0].take()
}

#[test]
fn an_edge_has_the_conditions_of_every_way_along_it() {
    for (body, expected) in [
        ("if p { g() } while q { g() } a().await", "Start>A, A>Done"),
        ("if !p || q { a().await }", "Start>A, Start>Done p; not (q), A>Done"),
        ("g()?; if p { g()? } a().await", "Start>A, Start>Done ? fails, A>Done"),
        ("let S(y) = x else { panic!() }; a().await", "Start>A x is S(y), A>Done"),
        (
            "match x { L if p => a().await, _ => {} }",
            "Start>A x is L; p, Start>Done otherwise, A>Done",
        ),
        (
            "'l: loop { a().await; for y in x { if p { break 'l } } }",
            "Start>A, A>A no next y, A>Done a next y; p",
        ),
        (
            "let c = || { g()?; return }; ensure!(p); a().await",
            "Start>A, Start>Done ensure! fails, A>Done",
        ),
        ("if x { x = false; if !x { a().await } }", "Start>A x; then not (x), Start>Done, A>Done"),
        (
            "if p && a().await { b().await }",
            "Start>A p, Start>Done not (p), A>B p && a().await, A>Done not (p && a().await), B>Done",
        ),
        ("assert!(p, \"{}\", a().await)", "Start>A not (p), Start>Done p"),
        ("matches!(x, L | R if a().await);", "Start>A, Start>Done, A>A not (a().await), A>Done"),
        (
            "select! { y = l() => a().await, else => return }",
            "Start>Select, Select>A y = l(), Select>Done else, A>Done",
        ),
        (
            "#[cfg(false)] return; if g( // Why.\n1,\n) { a().await; todo!() }",
            "Start>A g(1), Start>Done not (g(1))",
        ),
        (
            "if p && q && r && s && t && u { a().await; todo!() }",
            "Start>A …; q; r; s; t; u, Start>Done",
        ),
    ] {
        let function = explained(body);
        let edges = function["edges"].as_array().unwrap().iter().map(|edge| {
            let text = |value: &Value| value.as_str().unwrap().to_owned();
            let conditions: Vec<_> =
                edge["conditions"].as_array().unwrap().iter().map(text).collect();
            let line =
                format!("{}>{} {}", text(&edge["from"]), text(&edge["to"]), conditions.join("; "));
            line.trim_end().to_owned()
        });
        assert_eq!(edges.collect::<Vec<_>>().join(", "), expected, "{body}");
    }
}

#[test]
fn only_an_evident_borrow_across_an_await_needs_pin() {
    for (body, expected) in [
        ("let mut y = [0; 4]; a(&mut y).await", "yes"),
        ("let y = make(); tokio::pin!(y); y.await", "yes"),
        ("assert_eq!(x, a().await)", "yes"),
        ("a(&mut x).await", "depends_on_types"),
        ("a(&make()).await", "depends_on_types"),
        ("let r = &x; a().await; g(r)", "yes"),
        ("g(&x); a().await", "depends_on_types"),
        ("a(&x.field).await", "depends_on_types"),
        ("x.a().await", "depends_on_types"),
        ("a(x).await", "no"),
        ("a().await; g(&x)", "no"),
        ("for y in x { a(y).await }", "no"),
    ] {
        assert_eq!(explained(body)["borrows_itself"], expected, "{body}");
    }
}

#[test]
fn a_value_that_was_dropped_is_not_held() {
    let table = |release: &str| {
        let source =
            format!("async fn f() {{ let mut g = lock(); g.push(1); {release} a().await }}");
        Folder::with("a.rs", source).output("states a.rs")
    };
    assert_has(&table(""), "A | a() | future, g\n");
    assert_has(&table("drop(g);"), "A | a() | future\n");
}

#[test]
fn a_table_has_the_words_of_the_source() {
    let source = "async fn f(Json(body): Json<B>) { for x in body.items() { join!(a(&x), b()); } }";
    let table = Folder::with("a.rs", source).output("explain a.rs");
    assert_has(&table, "the rest of Json(body)");
    assert_has(&table, "body.items()  iterator, used later");
    assert!(["__argument", "mailbox", "_macro", "maybe"].iter().all(|word| !table.contains(word)));
}

#[test]
fn code_that_awaits_is_shown_and_code_that_is_left_out_is_named() {
    let table = |body: &str| {
        Folder::with("a.rs", format!("async fn f() {{ {body} }}")).output("explain a.rs")
    };
    let alone = table("#[cfg(not(feature = \"fast\"))] slow().await;");
    assert_has(&alone, "slow()");
    assert_has(&alone, "Code under `cfg(not(feature = \"fast\"))` is shown.");
    let twins = table("#[cfg(unix)] fast(); #[cfg(not(unix))] slow().await;");
    assert_has(&twins, "Code under `cfg(not(unix))` is left out.");
    assert!(!twins.contains("never waits"), "{twins}");
}

#[test]
fn every_view_shows_async_blocks() {
    let source = "fn main() {\n let (m, n) = make();\n spawn(async move { let g = m.lock().await; tick().await; });\n}\n\
        async fn f(n: N) { join!(async { a(&n).await }, async { b(n).await }); }";
    let folder = Folder::with("a.rs", source);
    for view in ["sketch", "expand", "states", "explain", "graph", "graph --format dot", "html"] {
        for name in ["main", "main::block", "main::block@3"] {
            assert_has(&folder.output(&format!("{view} a.rs {name}")), "Tick");
        }
    }
    let tables = folder.output("states a.rs");
    assert_has(
        &tables,
        "main::block@3 (a.rs:3, edition 2024)\n\nstate | awaits | holds\nStart | - | m\n",
    );
    assert_has(&tables, "Tick | tick() | future, g, m\n");
    let json: Value = folder.output("explain --json a.rs f").parse().unwrap();
    let (names, drops): (Vec<_>, Vec<_>) = (json["functions"].as_array().unwrap().iter())
        .map(|shown| (shown["name"].clone(), shown["states"][0]["cancelling_drops"].clone()))
        .unzip();
    assert_eq!(names, ["f", "f::block@5:26", "f::block@5:49"]);
    assert_eq!(drops, [json!(["n"]), json!([]), json!(["n"])]);
}

#[test]
fn a_diagram_that_mermaid_would_not_draw_gets_a_note() {
    let folder = Folder::with("a.rs", crate::many_awaits(700));
    let output = folder.command("graph a.rs").output().unwrap();
    assert!(output.status.success() && output.stdout.len() > 50_000);
    assert_has(&String::from_utf8(output.stderr).unwrap(), "Mermaid draws at most 50000");
}

#[test]
fn every_view_labels_a_compiler_made_future() {
    let folder = Folder::with("shop.rs", SHOP);
    for view in ["expand", "explain", "states", "graph", "graph --format dot", "html"] {
        assert_has(&folder.output(&format!("{view} shop.rs Shop::open")), "compiler-made");
        assert!(!folder.output(&format!("{view} shop.rs copy_all")).contains("compiler-made"));
    }
    assert_has(&folder.output("explain --json shop.rs Shop::open"), "\"compiler_made\": true");
}

#[test]
fn source_text_in_a_diagram_stays_text() {
    let folder = Folder::with("a.rs", MARKUP);
    let mermaid = folder.output("graph a.rs");
    assert_has(&mermaid, "name == #34;#60;img src=x onerror='ran()'#62;#34;");
    assert_has(&mermaid, "#34;#59; #92;N #37;#37; direction#32;LR");
    assert_has(&folder.output("graph a.rs --format dot"), r##"r#\"a\"; \\N %% direction LR"##);
}

#[test]
fn an_expansion_is_folded_unless_all_is_asked_for() {
    let folder = Folder::with("a.rs", "async fn f(x: X) { struct Own; a(&x).await; b().await }");
    let [folded, all] = ["", " --all"].map(|flag| folder.output(&format!("expand a.rs{flag}")));
    for kept in ["struct Own;", "enum F<", "F::Start {", "F::B {"] {
        assert_has(&folded, kept);
    }
    for hidden in ["let original", "enum Plan", ".await", "#[allow("] {
        assert!(all.contains(hidden) && !folded.contains(hidden), "{hidden} in {folded}");
    }
    assert_has(&folded, "`original`");
    assert!(syn::parse_file(&folded).is_ok() && !all.contains("Folded"));
}

#[test]
fn the_expansion_of_a_named_machine_is_its_enum() {
    let source = "#[explicit_fsm(name = Own)] async fn f(nap: Nap, x: X) { x.see(); nap.await }";
    let folder = Folder::with("a.rs", source);
    let [folded, all] = ["", " --all"].map(|flag| folder.output(&format!("expand a.rs{flag}")));
    for kept in ["fn f(nap: Nap, x: X) -> Own {", "enum Own {", "Own::Start { nap, x }"] {
        assert_has(&folded, kept);
    }
    for hidden in ["pin_project! {", "VARIANTS", "if_a_call_moves_it", "#[allow("] {
        assert!(all.contains(hidden) && !folded.contains(hidden), "{hidden} in {folded}");
    }
    assert!(syn::parse_file(&folded).is_ok() && !all.contains("Slot<"));
    assert_has(&folder.output("html a.rs f"), "__OwnRef");
}

#[test]
fn macro_calls_are_printed_as_code() {
    let calls = [
        "info!(target: \"a\", ?user, peer.port = %address.port(), \"{}\", -1);",
        "unusual!('label, *pointer, 一);",
        "statements! { let a = &mut b; }",
        "select! { biased; Some(x) = a.recv(), if !done => f(x), else => return, }",
    ];
    let source = format!("async fn f() {{ let _ = || {{ {} }}; }}", calls.concat());
    let expansion = Folder::with("a.rs", source).output("expand a.rs --all");
    let expansion = expansion.split_whitespace().collect::<Vec<_>>().join(" ");
    for call in calls {
        assert_has(&expansion.replace("( ", "(").replace(" )", ")"), call);
    }
}

#[test]
fn colour_follows_the_flag_and_the_environment() {
    let folder = Folder::with("shop.rs", SHOP);
    for view in ["sketch", "expand", "explain"] {
        let run = |flags: &str, variables: &[(&str, &str)]| {
            succeed(folder.command(&format!("{view} shop.rs{flags}")).envs(variables.to_vec()))
        };
        let (plain, coloured) = (run("", &[]), run(" --color always", &[("NO_COLOR", "1")]));
        assert!(coloured.contains('\x1b') && !plain.contains('\x1b'));
        assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
        assert_eq!(run("", &[("CLICOLOR_FORCE", "1")]), coloured);
        assert_eq!(run("", &[("CARGO_TERM_COLOR", "always")]), coloured);
        assert_eq!(run("", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), plain);
        assert_eq!(run(" --color never", &[("CARGO_TERM_COLOR", "always")]), plain);
    }
}

#[test]
fn help_has_examples_and_version_is_that_of_the_package() {
    let folder = Folder::with("a.rs", "");
    assert_eq!(folder.output("--version"), format!("cargo-fsm {}\n", env!("CARGO_PKG_VERSION")));
    for command in ["sketch", "expand", "states", "explain", "graph", "html"] {
        let example = format!("  cargo fsm {command} src/");
        assert_has(&folder.output("--help"), &example);
        assert_has(&folder.output(&format!("{command} --help")), &example);
    }
}
