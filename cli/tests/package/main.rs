//! Runs `cargo fsm sizes`, `check` and `eject` on packages, as a user does.

mod advice;
mod building;
mod check;
mod eject;
mod manual;
mod sizes;
mod tokio;
mod views;

use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use tempfile::TempDir;

/// A package named `app`, in a folder of its own.
struct Package(TempDir);

impl Package {
    fn with(file: &str, content: &str) -> Self {
        let package = Self(TempDir::new().unwrap());
        package.manifest("");
        package.write(file, content);
        package
    }

    fn manifest(&self, more: &str) {
        let start = "[package]\nname = \"app\"\nversion = \"0.1.0\"\nedition = \"2024\"\n";
        self.write("Cargo.toml", &format!("{start}[workspace]\n{more}"));
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn write(&self, file: &str, content: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    #[track_caller]
    fn replace(&self, file: &str, old: &str, new: &str) {
        assert_has(&self.read(file), old);
        self.write(file, &self.read(file).replace(old, new));
    }

    /// The exit code, standard output and standard error of `cargo` with these arguments.
    fn cargo(&self, line: &str) -> (Option<i32>, String, String) {
        let program =
            if line.starts_with("fsm") { env!("CARGO_BIN_EXE_cargo-fsm") } else { env!("CARGO") };
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).args(line.split(' ')).env("CARGO_TERM_COLOR", "never");
        let Output { status, stdout, stderr } =
            command.env_remove("CARGO_TARGET_DIR").output().unwrap();
        (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
    }

    #[track_caller]
    fn output(&self, line: &str) -> String {
        let (code, output, errors) = self.cargo(line);
        assert_eq!(code, Some(0), "{line}: {errors}");
        output
    }

    /// Standard error of a command that must fail, and not by a panic.
    #[track_caller]
    fn failure(&self, line: &str) -> String {
        let (code, _, errors) = self.cargo(line);
        assert_eq!(code, Some(1), "{line}: {errors}");
        errors
    }

    /// The futures that `sizes --json` lists with these further options.
    #[track_caller]
    fn futures(&self, options: &str) -> Vec<Value> {
        let document = self.output(format!("fsm sizes --json {options}").trim_end());
        let document: Value = serde_json::from_str(&document).unwrap();
        assert_eq!(document["version"], 1);
        document["futures"].as_array().unwrap().clone()
    }
}

#[track_caller]
fn named<'a>(list: &'a [Value], name: &str) -> &'a Value {
    let names: Vec<_> = list.iter().map(|item| &item["name"]).collect();
    list.iter()
        .find(|item| item["name"] == name)
        .unwrap_or_else(|| panic!("no {name} in {names:?}"))
}

/// The number of the first line that has `part`.
#[track_caller]
fn line_of(text: &str, part: &str) -> usize {
    text.lines().position(|line| line.contains(part)).unwrap() + 1
}

/// Runs of spaces count as one.
#[track_caller]
fn assert_has(text: &str, part: &str) {
    let squeezed =
        |text: &str| text.split(' ').filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ");
    assert!(squeezed(text).contains(&squeezed(part)), "no {part:?} in:\n{text}");
}
