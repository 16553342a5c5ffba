//! Files as people save them, names as they type them, and what goes wrong.

use crate::{Folder, SHOP, assert_has, many_awaits};
use serde_json::Value;
use std::process::Stdio;

fn names(folder: &Folder, arguments: &str) -> Vec<String> {
    let json: Value = folder.output(&format!("explain --json {arguments}")).parse().unwrap();
    let functions = json["functions"].as_array().unwrap().iter();
    functions.map(|function| function["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_bom_crlf_or_a_shebang_changes_nothing() {
    let views = |content: &str| {
        let folder = Folder::with("shop.rs", content);
        [
            "sketch shop.rs",
            "expand shop.rs",
            "explain shop.rs",
            "graph shop.rs",
            "html shop.rs größe",
        ]
        .map(|line| folder.output(line))
    };
    let clean = views(SHOP);
    let script = format!("#!/usr/bin/env -S sh -c 'run \"\n{}", SHOP.split_once('\n').unwrap().1);
    assert_eq!(views(&format!("\u{feff}{}", SHOP.replace('\n', "\r\n"))), clean);
    assert_eq!(views(&script), clean);
    assert_eq!(views(&format!("\u{feff}{}", script.replace('\n', "\r\n"))), clean);
}

#[test]
fn an_inner_attribute_is_no_shebang() {
    let folder = Folder::with("a.rs", "#![allow(unused)] async fn first() {}");
    assert_eq!(names(&folder, "a.rs"), ["first"]);
}

#[test]
fn every_function_has_a_name_that_chooses_it() {
    let folder = Folder::with("shop.rs", SHOP);
    let all = names(&folder, "shop.rs");
    let expected = "copy_all, Shop::größe, Shop::open, Till::open@28, <Till as Drawer>::open, \
        Drawer::shut, net::connect@44, net::connect@46";
    assert_eq!(all.join(", "), expected);
    for name in &all {
        let output = crate::succeed(folder.command("explain shop.rs").arg(name));
        assert!(output.starts_with(&format!("{name} (shop.rs:")), "{output}");
    }
    assert_eq!(names(&folder, "shop.rs shut"), ["Drawer::shut"]);
}

#[test]
fn an_unknown_or_ambiguous_name_lists_the_known_ones() {
    let folder = Folder::with("shop.rs", SHOP);
    let (_, unknown) = folder.failure("expand shop.rs all");
    assert_has(&unknown, "no async fn `all`; the file has:\n    copy_all\n    Shop::größe\n");
    let (_, ambiguous) = folder.failure("graph shop.rs open");
    assert_has(&ambiguous, "`open` is ambiguous; name one of:\n    Shop::open\n    Till::open@28");
}

#[test]
fn a_file_with_no_async_fn_is_no_error() {
    let output = Folder::with("a.rs", "fn main() {}").command("graph a.rs").output().unwrap();
    assert!(output.status.success() && output.stdout.is_empty());
    assert_eq!(output.stderr, b"note: a.rs: the file has no async fn\n");
}

#[test]
fn a_folder_is_its_source_files() {
    let folder = Folder::with("src/b.rs", "async fn run() {} async fn stop() {}");
    folder.write("src/a/mod.rs", "impl A { async fn run() {} }");
    folder.write("src/template.rs", "fn {{ name }}(");
    for ignored in ["src/notes.txt", "src/.hidden/c.rs", "src/out/d.rs", "src/out/CACHEDIR.TAG"] {
        folder.write(ignored, "async fn ignored() {}");
    }
    assert_eq!(names(&folder, "src"), ["A::run", "run", "stop"]);
    assert_eq!(names(&folder, "src run"), ["A::run", "run"]);
    assert_has(&folder.failure("sketch src walk").1, "src: no async fn `walk` in the folder");

    folder.write("src/a/broken.rs", "async fn f( {}");
    for view in ["sketch", "expand", "states", "explain", "graph"] {
        let (output, errors) = folder.failure(&format!("{view} src"));
        assert_has(&output, "stop (src");
        assert_has(&errors, "broken.rs:1:");
    }
}

#[test]
fn a_trace_that_follows_no_edge_is_refused() {
    let steps = "for _ in 0..2 { ready().await; } pending_times().await;";
    let source = format!(
        "impl A {{ async fn roll() {{ {steps} tail().await }} }} \
         impl B {{ async fn roll() {{ if p {{ {steps} }} else {{ tail().await }} }} }}"
    );
    let folder = Folder::with("a.rs", source);
    folder.write("t.json", crate::browser::trace_of(crate::browser::traced::roll()));
    assert_has(&folder.output("html a.rs A::roll --trace t.json"), "Poll 4 of 4");
    let (_, errors) = folder.failure("html a.rs B::roll --trace t.json");
    assert_has(&errors, "the trace goes from PendingTimes to Tail, which this `roll` cannot");
}

#[test]
fn a_bad_file_is_named_with_its_line() {
    let deep = format!("\nasync fn f() {{ {}1{} }}", "(".repeat(100_000), ")".repeat(100_000));
    let long = format!("\nasync fn f() {{ {}x }}", "!".repeat(100_000));
    let large = vec![b' '; (4 << 20) + 1];
    let cases: [(&[u8], &str, &str); 9] = [
        (b"async fn f() {\n    let = 1;\n}", "a.rs:2:9:", "syntax error"),
        (b"async fn f() {\n    g(];\n}", "a.rs:2:7:", "unmatched delimiter"),
        (b"fn f() {}\nasync fn g()\n", "a.rs:2:13:", "unexpected end of input"),
        (b"\n// Gr\xfc\xdfe", "a.rs:2:6:", "not UTF-8"),
        (b"\xff\xfea\0", "a.rs:1:1:", "not UTF-8"),
        (b"// A comment.\rasync fn f() {}\r", "a.rs: ", "bare CR"),
        (deep.as_bytes(), "a.rs:2:", "limit"),
        (long.as_bytes(), "a.rs:2:", "limit"),
        (&large, "a.rs: ", "limit of 4 MiB"),
    ];
    for (content, place, cause) in cases {
        let (_, errors) = Folder::with("a.rs", content).failure("explain a.rs");
        assert_has(&errors, place);
        assert_has(&errors, cause);
    }
    assert_has(&Folder::with("a.rs", "").failure("explain b.rs").1, "b.rs: cannot read the file");
}

#[test]
fn nesting_within_the_limit_is_shown() {
    let body = format!("{}g().await;{}", "if a {".repeat(128), "}".repeat(128));
    let folder = Folder::with("a.rs", format!("async fn f(a: bool) {{ {body} }}"));
    assert_has(&folder.output("html a.rs f"), "<svg");
}

#[test]
fn a_refused_function_does_not_hide_the_others() {
    let source = "async fn a() {}\n#[explicit_fsm(fast)]\nasync fn b() {}\nasync fn c() {}";
    let folder = Folder::with("a.rs", source);
    for command in ["expand", "explain", "graph --format dot"] {
        let (output, errors) = folder.failure(&format!("{command} a.rs"));
        assert_has(&errors, "a.rs:2:16: cannot show `b`");
        let shown =
            |name: &str| [" (a.rs", "\""].iter().any(|s| output.contains(&[name, s].concat()));
        assert_eq!(["a", "b", "c"].map(shown), [true, false, true], "{output}");
    }
    let json: Value = folder.failure("explain --json a.rs").0.parse().unwrap();
    assert_eq!(json["errors"][0]["line"], 2);
    assert_eq!(json["functions"][1]["name"], "c");
}

#[test]
fn syntax_that_the_printer_lacks_is_an_error_and_no_panic() {
    let folder = Folder::with("a.rs", "async fn f() { let x: unsafe<> T; }");
    let output = folder.command("expand a.rs --all").output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), errors.lines().count()), (Some(1), 1), "{errors}");
    assert_has(&errors, "error: a.rs:1:10: cannot show `f`");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::with("a.rs", many_awaits(200));
    assert!(folder.output("expand a.rs").len() > 1 << 16, "more than a pipe holds");
    let mut command = folder.command("expand a.rs");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn the_edition_is_that_of_the_package_unless_given() {
    // The temporary of a tail expression outlives the local variables only before 2024.
    let source = "async fn f() { let local = make(); wait(&guard()).await }";
    let folder = Folder::with("member/src/a.rs", source);
    let explained = |flags: &str| {
        let line = format!("explain --json member/src/a.rs{flags}");
        let json: Value = folder.output(&line).parse().unwrap();
        let drops = json["functions"][0]["states"][1]["cancelling_drops"].as_array().unwrap();
        let local_is_last = drops.last().unwrap() == "local";
        (json["edition"].as_str().unwrap().parse::<u16>().unwrap(), local_is_last)
    };
    assert_eq!(explained(""), (2024, true));
    folder.write("member/src/lib.rs", "mod a;");
    let package =
        |rest: &str| folder.write("member/Cargo.toml", format!("[package]\nname = 'a'\n{rest}"));
    package("");
    assert_eq!(explained(""), (2018, false));
    folder.write("member/Cargo.toml", "\u{feff}[package]\r\nname = 'a'\r\nedition = '2021'\r\n");
    assert_eq!(explained(""), (2021, false));
    assert_eq!(explained(" --edition 2024"), (2024, true));
    package("edition = '2024'\n[lib]\nedition = '2021'");
    assert_eq!(explained(""), (2021, false));
    package("edition = '2024'\n[[bin]]\nname = 'b'\npath = 'src/a.rs'\nedition = '2018'");
    assert_eq!(explained(""), (2018, false));

    package("edition.workspace = true");
    assert_has(&folder.failure("graph member/src/a.rs").1, "failed to find a workspace root");
    let workspace = "[workspace]\npackage.edition = '2021'\n";
    folder.write("Cargo.toml", format!("{workspace}members = ['member']"));
    assert_eq!(explained(""), (2021, false));
    folder.write("Cargo.toml", format!("{workspace}exclude = ['member']"));
    assert_has(&folder.failure("graph member/src/a.rs").1, "failed to find a workspace root");
    assert!(!folder.0.path().join("Cargo.lock").exists());

    package("edition = ");
    assert_has(&folder.failure("graph member/src/a.rs").1, "Cargo.toml: cannot tell");
    assert_eq!(explained(" --edition 2021"), (2021, false));
}

#[test]
fn a_bad_trace_is_named_and_writes_no_page() {
    let folder = Folder::with("a.rs", "async fn roll() { other().await }\nasync fn b() {}");
    let trace = crate::browser::trace_of(crate::browser::traced::roll());
    for (function, content, message) in [
        ("roll", "{\n  \"format\": ]", "t.json: not a trace: expected value at line 2"),
        ("b", &trace, "t.json: this is a trace of `roll`, not of `b`"),
        ("roll", &trace, "but `roll` has Start, Other, Done, Panicked; record it again"),
    ] {
        folder.write("t.json", content);
        let (_, errors) = folder.failure(&format!("html a.rs {function} --trace t.json -o p.html"));
        assert_has(&errors, message);
        assert!(!folder.0.path().join("p.html").exists());
    }
}

#[test]
fn the_page_does_not_overwrite_its_source() {
    let folder = Folder::with("a.rs", "async fn f() {}");
    assert_has(&folder.failure("html a.rs f -o ./a.rs").1, "would overwrite its own input");
    assert_has(&folder.failure("html a.rs f -o no/p.html").1, "no/p.html: cannot write the page");
}

#[test]
fn a_diagram_past_the_limit_is_refused() {
    let branches = "if more() { step().await }".repeat(40);
    let folder = Folder::with("a.rs", format!("async fn f() {{ {branches} }}"));
    assert_has(&folder.failure("html a.rs f").1, "over the limit of 5000");
    folder.write("a.rs", many_awaits(501));
    assert_has(&folder.failure("html a.rs many").1, "over the limit of 500 await points");
}
