//! Calls rustc directly, on libraries that cargo has built once.

use crate::Result;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

/// A long run is quicker if the attribute itself is optimised too.
const RELEASE: &[&str] = &["--release", "--config=profile.release.build-override.opt-level=1"];

/// One error from rustc.
pub struct Error {
    /// The code and the first line.
    pub message: String,
    /// All of it as JSON, with each file that it points into.
    pub details: String,
}

pub struct Toolchain {
    flags: Vec<String>,
    folder: TempDir,
}

fn messages(output: &[u8]) -> impl Iterator<Item = Value> {
    output.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok())
}

impl Toolchain {
    /// Builds the runtime, the tests' support library and the prelude.
    pub fn new(release: bool) -> Result<Self> {
        let built = Command::new(env!("CARGO"))
            .current_dir(PACKAGE)
            .args(["build", "--quiet", "--lib", "--package=explicit-fsm-suite"])
            .arg("--message-format=json-render-diagnostics")
            .args(if release { RELEASE } else { &[] })
            .stderr(Stdio::inherit())
            .output()?;
        if !built.status.success() {
            return Err("the workspace does not build".into());
        }
        let mut flags = vec![format!("-Copt-level={}", if release { 3 } else { 0 })];
        for artifact in messages(&built.stdout) {
            let (name, file) = (artifact["target"]["name"].as_str(), &artifact["filenames"][0]);
            let (Some(name), Some(file)) = (name, file.as_str()) else { continue };
            if matches!(name, "explicit_fsm" | "support") {
                flags.push(format!("--extern={name}={file}"));
            }
            if name == "explicit_fsm" {
                flags
                    .push(format!("-Ldependency={}", Path::new(file).with_file_name("").display()));
            }
        }
        let mut toolchain = Self { flags, folder: TempDir::new()? };
        let prelude = Path::new(PACKAGE).join("prelude/lib.rs");
        let library = ["--crate-type=rlib", "--crate-name=prelude"];
        if let Some(error) = toolchain.compile(&prelude, 2024, &library)?.first() {
            return Err(format!("the prelude does not compile: {}", error.message).into());
        }
        toolchain.flags.push("--extern=prelude=libprelude.rlib".to_owned());
        Ok(toolchain)
    }

    /// The path of a scratch file.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Compiles a crate into the scratch folder, and returns its errors.
    pub fn compile(&self, root: &Path, edition: u16, flags: &[&str]) -> Result<Vec<Error>> {
        let rustc = Path::new(env!("CARGO")).with_file_name("rustc");
        let output = Command::new(rustc)
            .current_dir(&self.folder)
            .args(["--error-format=json", "-Awarnings", "-Ccodegen-units=1"])
            .arg(format!("--edition={edition}"))
            .args(&self.flags)
            .args(flags)
            .arg(root)
            .output()?;
        if output.status.success() {
            return Ok(Vec::new());
        }
        let errors = messages(&output.stderr).filter(|message| message["level"] == "error");
        let errors = errors.map(|error| {
            let code =
                error["code"]["code"].as_str().map_or(String::new(), |code| code.to_owned() + ": ");
            let line = error["message"].as_str().and_then(|message| message.lines().next());
            Error { message: code + line.unwrap_or_default(), details: error.to_string() }
        });
        let crash = Error { message: format!("rustc: {}", output.status), details: String::new() };
        Ok(errors.chain([crash]).collect())
    }
}
