//! Runs `cargo fsm` as a user does.

mod browser;
mod input;
mod pinning;
mod sketch;
mod views;

use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

const SHOP: &str = include_str!("../files/shop.rs");
const MARKUP: &str = include_str!("../files/markup.rs");

/// A folder in no package, in which the command runs.
struct Folder(TempDir);

impl Folder {
    fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write(name, content);
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        cargo_fsm(self.0.path(), line)
    }

    /// The output of a command that must succeed, and say nothing on standard error.
    #[track_caller]
    fn output(&self, line: &str) -> String {
        succeed(&mut self.command(line))
    }

    /// Standard output and standard error of a command that must fail, and not by a panic.
    #[track_caller]
    fn failure(&self, line: &str) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}: {errors}");
        assert!(errors.starts_with("error: "), "{errors}");
        (String::from_utf8(output.stdout).unwrap(), errors)
    }
}

fn cargo_fsm(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-fsm"));
    command.current_dir(folder).arg("fsm").args(line.split(' '));
    for variable in ["CARGO_TERM_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "NO_COLOR"] {
        command.env_remove(variable);
    }
    command
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && errors.is_empty(), "{command:?}: {errors}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// A function with `count` awaits in a row, of which each can return early.
fn many_awaits(count: usize) -> String {
    let steps: String = (0..count).map(|n| format!("    sum += step({n}).await?;\n")).collect();
    format!("async fn many() -> Option<u32> {{\n    let mut sum = 0;\n{steps}    Some(sum)\n}}\n")
}
