//! Makes a test of each file in `cases/`: the file as it is, beside the file without the attribute.
//!
//! The packages in `tests/editions` share this script, and each takes the cases of its edition.
//! `tests/ecosystem` shares it too, and has cases of its own.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const LATEST: &str = "2024";

/// A case in the folder `editions` runs in every edition. Any other runs in the one it names.
fn runs_in(edition: &str, group: &str, source: &str) -> bool {
    let named = source.lines().find_map(|line| line.strip_prefix("//@ edition: "));
    group == "editions" || named.unwrap_or(LATEST) == edition
}

/// Lines are blanked, so that their numbers stay.
fn without_attribute(source: &str) -> String {
    let ours = |line: &str| {
        line.starts_with("#[explicit_fsm") || line == "use explicit_fsm::explicit_fsm;"
    };
    source.lines().flat_map(|line| [if ours(line.trim()) { "" } else { line }, "\n"]).collect()
}

fn entries(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        found.extend(path.file_stem().map(|stem| (stem.display().to_string(), path.clone())));
    }
    found.sort();
    Ok(found)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (edition, cases) = match env!("CARGO_PKG_NAME").strip_prefix("explicit-fsm-exact-") {
        Some(edition) => (edition, "../../exact/cases"),
        None => (LATEST, "cases"),
    };
    println!("cargo::rerun-if-changed={cases}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut tests = String::new();
    for (group, folder) in entries(Path::new(cases))? {
        writeln!(tests, "mod {group} {{")?;
        for (name, path) in entries(&folder)? {
            let source = fs::read_to_string(&path)?;
            if !runs_in(edition, &group, &source) {
                continue;
            }
            let lowered = source + "pub const MAIN: fn() = main;\n";
            let plain = without_attribute(&lowered);
            assert!(lowered.contains("#[explicit_fsm"), "{} lacks the attribute", name);
            assert!(!plain.contains("#[explicit_fsm"), "{}: give the attribute its own line", name);
            for (side, source) in [("plain", plain), ("lowered", lowered)] {
                let copy = out.join(format!("{group}.{name}.{side}.rs"));
                fs::write(&copy, source)?;
                writeln!(tests, "#[path = {copy:?}] mod {name}_{side};")?;
            }
            let both = format!("{name}_plain::MAIN, {name}_lowered::MAIN");
            writeln!(tests, "#[test] fn {name}() {{ support::assert_same({both}) }}")?;
        }
        writeln!(tests, "}}")?;
    }
    Ok(fs::write(out.join("cases.rs"), tests)?)
}
