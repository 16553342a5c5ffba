//! Holds the manual to what the commands print. `UPDATE_DOCS=1` rewrites it instead.

use crate::Package;
use std::path::Path;
use std::{env, fs};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const EXAMPLE: &str = "examples/tutorial.rs";
const MAIN: &str = "src/main.rs";

#[test]
fn the_tutorial_can_be_followed_in_a_crate_of_ones_own() {
    let package = Package::with(MAIN, &read(EXAMPLE));
    let runtime = Path::new(ROOT).join("runtime");
    package.manifest(&format!("[dependencies]\nexplicit-fsm.path = {runtime:?}"));
    package.write("Cargo.lock", &read("Cargo.lock"));
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorial");
    package.write(".cargo/config.toml", &format!("build.target-dir = {target:?}"));
    follow("docs/tutorial.md", &package);
}

#[test]
fn the_readme_and_the_page_on_the_command_show_real_output() {
    let package = Package::with(MAIN, "fn main() {}");
    package.write(EXAMPLE, &read(EXAMPLE));
    follow("README.md", &package);
    follow("docs/cli.md", &package);
}

fn read(name: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(name)).unwrap().replace("\r\n", "\n")
}

/// Goes through the blocks of a page. It finds each `rust` one in the example, makes the edit of
/// each `diff`, and runs the command on the first line of each `console`.
fn follow(name: &str, package: &Package) {
    let page = read(name);
    assert!(page.contains("```console\n$ "));
    let parts = page.split("```").map(|part| {
        if let Some(code) = part.strip_prefix("rust\n") {
            crate::assert_has(&read(EXAMPLE), code);
        } else if let Some(edit) = part.strip_prefix("diff\n-") {
            let (old, new) = edit.trim_end().split_once("\n+").unwrap();
            package.replace(MAIN, old, new);
        } else if let Some(block) = part.strip_prefix("console\n$ cargo ") {
            let (command, shown) = block.split_once('\n').unwrap();
            let output = excerpt(&package.output(command).replace("src\\", "src/"), shown);
            assert!(
                output == shown || env::var_os("UPDATE_DOCS").is_some(),
                "{name} is out of date; set UPDATE_DOCS=1 to rewrite it. `{command}` prints:\n{output}"
            );
            return format!("console\n$ cargo {command}\n{output}");
        }
        part.to_owned()
    });
    let updated = parts.collect::<Vec<_>>().join("```");
    if updated != page {
        fs::write(Path::new(ROOT).join(name), updated).unwrap();
    }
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
