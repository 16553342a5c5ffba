//! Holds the manual to what the commands print. `UPDATE_DOCS=1` rewrites it instead.

#[expect(dead_code, reason = "its `main` is for the reader of the tutorial")]
#[path = "../../../examples/tutorial.rs"]
mod tutorial;

use crate::{cargo_fsm, succeed};
use std::path::Path;
use std::{env, fs};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

#[test]
fn the_tutorial_shows_real_output() {
    check("docs/tutorial.md");
}

#[test]
fn the_page_on_the_command_shows_real_output() {
    check("docs/cli.md");
}

#[test]
fn the_readme_shows_real_code_and_its_real_expansion() {
    check("README.md");
    check_code("README.md");
}

#[test]
fn the_tutorial_shows_real_code() {
    check_code("docs/tutorial.md");
}

fn check_code(name: &str) {
    let (page, example) = (read(name), read("examples/tutorial.rs"));
    let blocks: Vec<_> = page.split("```").filter_map(|text| text.strip_prefix("rust\n")).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        crate::assert_has(&example, block);
    }
}

fn read(name: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(name)).unwrap().replace("\r\n", "\n")
}

/// Runs the command on the first line of each `console` block of a page.
fn check(name: &str) {
    let page = read(name);
    assert!(page.contains("```console\n$ "));
    let parts = page.split("```").map(|part| {
        let Some((command, shown)) =
            part.strip_prefix("console\n$ ").and_then(|b| b.split_once('\n'))
        else {
            return part.to_owned();
        };
        let output = excerpt(&run(command), shown);
        assert!(
            output == shown || env::var_os("UPDATE_DOCS").is_some(),
            "{name} is out of date; set UPDATE_DOCS=1 to rewrite it. `{command}` prints:\n{output}"
        );
        format!("console\n$ {command}\n{output}")
    });
    let updated = parts.collect::<Vec<_>>().join("```");
    if updated != page {
        fs::write(Path::new(ROOT).join(name), updated).unwrap();
    }
}

fn run(command: &str) -> String {
    if let Some(arguments) = command.strip_prefix("cargo fsm ") {
        return succeed(&mut cargo_fsm(Path::new(ROOT), arguments));
    }
    let step = command.strip_prefix("cargo run --example tutorial -- ").expect(command);
    // Here the example is a module, whose file has a longer name.
    let output = tutorial::output(step).expect(command).replace('\\', "/");
    output.replace("cli/tests/cli/../../../", "")
}

/// The whole output, unless `shown` has `...` lines. Then each stretch between them is the block of
/// the output, up to its closing bracket, that opens with the same two words.
fn excerpt(output: &str, shown: &str) -> String {
    if !shown.lines().any(|line| line == "...") {
        return output.to_owned();
    }
    let indent = |line: &str| line.len() - line.trim_start().len();
    let opening =
        |line: &str| line.split([' ', '<']).filter(|w| !w.is_empty()).take(2).collect::<String>();
    let mut lines = output.lines();
    let blocks = shown.split("...\n").map(|stretch| {
        let Some(wanted) = stretch.lines().next() else { return String::new() };
        let first = lines.find(|line| opening(line) == opening(wanted)).expect(wanted);
        let mut block = format!("{}\n", first.trim_start());
        for line in lines.by_ref() {
            block += &format!("{}\n", line.get(indent(first)..).unwrap_or_default());
            if indent(line) == indent(first) && line.trim_start().starts_with('}') {
                break;
            }
        }
        block
    });
    blocks.collect::<Vec<_>>().join("...\n")
}
