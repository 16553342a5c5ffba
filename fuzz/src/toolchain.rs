//! Calls rustc directly, on libraries that have been built once.

use crate::Result;
use serde_json::Value;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

/// How the functions are built and run.
#[derive(clap::Args, Default)]
pub struct Options {
    /// Test the attribute of this checkout, such as an earlier release
    #[arg(long, global = true, value_name = "FOLDER")]
    pub project: Option<PathBuf>,
    /// Compile the functions with optimisations
    #[arg(long, global = true)]
    pub release: bool,
    /// Turn on the feature `dump`
    #[arg(long, global = true)]
    pub dump: bool,
    /// Run the functions under valgrind, and count a memory error as a difference
    #[arg(long, global = true)]
    pub valgrind: bool,
    /// Test the plain form, as this `cargo-fsm` ejects it, in place of the attribute
    #[arg(long, global = true, value_name = "CARGO_FSM")]
    pub eject: Option<PathBuf>,
    /// Whether the attribute is built so that its decisions can be reversed.
    #[arg(skip)]
    pub flips: bool,
    /// Whether the runtime is built without its debug checks.
    #[arg(skip)]
    pub no_ledger: bool,
}

/// One error from rustc.
pub struct Error {
    /// The code and the first line.
    pub message: String,
    /// All of it as JSON, with each file that it points into.
    pub details: String,
}

pub struct Toolchain {
    flags: Vec<String>,
    /// Has the libraries that rustc built here.
    folder: TempDir,
}

fn messages(output: &[u8]) -> impl Iterator<Item = Value> {
    output.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok())
}

impl Toolchain {
    /// Builds the runtime, and the libraries that generated functions use.
    pub fn new(options: &Options) -> Result<Self> {
        let folder = TempDir::new()?;
        let flags = vec![format!("-Ldependency={}", folder.path().display())];
        let mut toolchain = Self { flags, folder };

        let here = Path::new(PACKAGE);
        let mut runtime = vec!["--package=explicit-fsm"];
        runtime.extend(options.release.then_some("--release"));
        runtime.extend(options.dump.then_some("--features=dump"));
        // Other flags would make cargo rebuild the workspace in its own folder.
        let apart = format!("--target-dir={PACKAGE}/../target/flips");
        if options.flips {
            runtime.extend([&apart, "--config=build.rustflags=['--cfg=explicit_fsm_flips']"]);
        }
        if options.no_ledger {
            runtime.push("--config=profile.dev.package.explicit-fsm.debug-assertions=false");
        }
        toolchain.cargo(options.project.as_deref().unwrap_or(here), &runtime, &["explicit_fsm"])?;
        toolchain.cargo(here, &[], &["async_trait", "log", "pin_project_lite", "tracing"])?;

        // Up to level 1, rustc reuses the instances of generic functions that a library has.
        let library = ["--crate-type=rlib", "-Copt-level=1"];
        for (name, root) in [
            ("support", "../tests/support/lib.rs"),
            ("listeners", "../tests/ecosystem/listeners.rs"),
            ("prelude", "prelude/lib.rs"),
        ] {
            toolchain.library(name, root, 2024, &library, &format!("lib{name}.rlib"))?;
        }
        for edition in [2018, 2024] {
            let name = format!("edition{edition}");
            let file = format!("{DLL_PREFIX}{name}{DLL_SUFFIX}");
            let flags = ["--crate-type=proc-macro", "--extern=proc_macro"];
            toolchain.library(&name, "prelude/braces.rs", edition, &flags, &file)?;
        }
        toolchain.flags.push(format!("-Copt-level={}", if options.release { 3 } else { 0 }));
        Ok(toolchain)
    }

    /// Has cargo build a library, and makes the crates with these `names` available.
    fn cargo(&mut self, folder: &Path, arguments: &[&str], names: &[&str]) -> Result<()> {
        let built = Command::new(env!("CARGO"))
            .args(["build", "--quiet", "--lib", "--message-format=json-render-diagnostics"])
            .arg("--manifest-path")
            .arg(folder.join("Cargo.toml"))
            .args(arguments)
            .stderr(Stdio::inherit())
            .output()?;
        if !built.status.success() {
            return Err(format!("cargo cannot build {}", folder.display()).into());
        }
        for artifact in messages(&built.stdout) {
            let (name, file) = (artifact["target"]["name"].as_str(), &artifact["filenames"][0]);
            let (Some(name), Some(file)) = (name, file.as_str()) else { continue };
            if !names.contains(&name) {
                continue;
            }
            // Cargo links the library that it was asked for into the folder above `deps`.
            let mut deps = Path::new(file).with_file_name("");
            if !deps.ends_with("deps") {
                deps.push("deps");
            }
            // A build with other features may replace that link during a long run.
            let copy = self.folder.path().join(Path::new(file).file_name().unwrap_or_default());
            std::fs::copy(file, &copy)?;
            self.flags.push(format!("--extern={name}={}", copy.display()));
            let search = format!("-Ldependency={}", deps.display());
            if !self.flags.contains(&search) {
                self.flags.push(search);
            }
        }
        Ok(())
    }

    /// Compiles a library of this repository into `file`, and makes it available.
    fn library(
        &mut self,
        name: &str,
        root: &str,
        edition: u16,
        flags: &[&str],
        file: &str,
    ) -> Result<()> {
        let (folder, named) = (self.folder.path(), format!("--crate-name={name}"));
        let root = Path::new(PACKAGE).join(root);
        let errors = self.compile(folder, &root, edition, &[flags, &[&named]].concat())?;
        if let Some(error) = errors.first() {
            return Err(format!("{} does not compile: {}", root.display(), error.message).into());
        }
        self.flags.push(format!("--extern={name}={}", folder.join(file).display()));
        Ok(())
    }

    /// What makes the libraries available, but for one that cargo brings itself.
    pub fn flags_without(&self, library: &str) -> Vec<&str> {
        let own = format!("--extern={library}=");
        self.flags.iter().map(String::as_str).filter(|flag| !flag.starts_with(&own)).collect()
    }

    /// Compiles a crate into `folder`, and returns its errors.
    pub fn compile(
        &self,
        folder: &Path,
        root: &Path,
        edition: u16,
        flags: &[&str],
    ) -> Result<Vec<Error>> {
        let rustc = Path::new(env!("CARGO")).with_file_name("rustc");
        let output = Command::new(rustc)
            .current_dir(folder)
            .args(["--error-format=json", "-Awarnings", "-Ccodegen-units=1", "-Cembed-bitcode=no"])
            .arg("-Cstrip=debuginfo")
            .arg(format!("--edition={edition}"))
            .args(&self.flags)
            .args(flags)
            .arg(root)
            .output()?;
        if output.status.success() {
            return Ok(Vec::new());
        }
        let errors = messages(&output.stderr).filter(|message| message["level"] == "error");
        let errors = errors.map(|mut error| {
            // The notes on a name that is not found point at other files that have one like it.
            if error["code"]["code"] == "E0425" {
                error["children"].take();
                error["rendered"].take();
            }
            let code =
                error["code"]["code"].as_str().map_or(String::new(), |code| code.to_owned() + ": ");
            let line = error["message"].as_str().and_then(|message| message.lines().next());
            Error { message: code + line.unwrap_or_default(), details: error.to_string() }
        });
        let crash = Error { message: format!("rustc: {}", output.status), details: String::new() };
        Ok(errors.chain([crash]).collect())
    }
}
