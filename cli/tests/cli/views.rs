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

#[test]
fn every_view_labels_a_compiler_made_future() {
    let folder = Folder::with("shop.rs", SHOP);
    for view in ["expand", "explain", "graph", "graph --format dot", "html"] {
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
fn macro_calls_are_printed_as_code() {
    let calls = [
        "info!(target: \"a\", ?user, peer.port = %address.port(), \"{}\", -1);",
        "unusual!('label, *pointer, 一);",
        "statements! { let a = &mut b; }",
        "select! { biased; Some(x) = a.recv(), if !done => f(x), else => return, }",
    ];
    let source = format!("async fn f() {{ let _ = || {{ {} }}; }}", calls.concat());
    let expansion = Folder::with("a.rs", source).output("expand a.rs");
    let expansion = expansion.split_whitespace().collect::<Vec<_>>().join(" ");
    for call in calls {
        assert_has(&expansion.replace("( ", "(").replace(" )", ")"), call);
    }
}

#[test]
fn colour_follows_the_flag_and_the_environment() {
    let folder = Folder::with("shop.rs", SHOP);
    for view in ["expand", "explain"] {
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
    for command in ["expand", "explain", "graph", "html"] {
        let example = format!("  cargo fsm {command} src/");
        assert_has(&folder.output("--help"), &example);
        assert_has(&folder.output(&format!("{command} --help")), &example);
    }
}
