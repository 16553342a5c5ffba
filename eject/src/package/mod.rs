//! Has cargo check a package once, and then asks rustc about copies of it.

mod diagnostics;
mod replay;
mod wrapper;

pub use diagnostics::Problem;
pub use wrapper::{Unit, wrap_rustc};

use cargo_metadata::Message;
use explicit_fsm_lowering::Edition;
use explicit_fsm_source::{Error, edition_named};
use std::cell::OnceCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};
use tempfile::TempDir;

const PIN_PROJECT: &str = "pin_project_lite";

/// The package of a file.
pub struct Package {
    /// The file, with no link in its path.
    file: PathBuf,
    /// Each comes after those that it depends on.
    units: Vec<Unit>,
    scratch: TempDir,
    is_offline: bool,
    /// The metadata of pin-project-lite, once it is lent to the units that lack it.
    lent: OnceCell<Option<PathBuf>>,
}

impl Package {
    /// Runs `cargo check` with these options. Its progress and rustc's errors go to standard error.
    ///
    /// Cargo runs this program in place of rustc, so its `main` must begin with [`wrap_rustc`].
    pub fn check(path: &Path, options: &[OsString]) -> Result<Self, Error> {
        let failure = |error| Error::new(path, error);
        let file = path.canonicalize().map_err(failure)?;
        let scratch = TempDir::with_prefix("cargo-fsm-").map_err(failure)?;
        let records = TempDir::with_prefix("cargo-fsm-").map_err(failure)?;
        let status = cargo_check()
            .args(options)
            .env("RUSTC_WORKSPACE_WRAPPER", env::current_exe().map_err(failure)?)
            .env(wrapper::RECORDS, records.path())
            .stdout(Stdio::null())
            .status()
            .map_err(|error| Error::new(Path::new("cargo"), error))?;
        if !status.success() {
            let advice = "mend it, or name the targets that do, as with `--lib`";
            return Err(Error::new(path, format!("its package does not build; {advice}")));
        }
        let read = |entry: std::io::Result<fs::DirEntry>| {
            Ok(serde_json::from_slice::<Unit>(&fs::read(entry?.path())?)?)
        };
        let units = fs::read_dir(records.path()).and_then(|entries| entries.map(read).collect());
        let mut units: Vec<_> = units.map_err(failure)?;
        units.sort_by_key(|unit| unit.ended);
        let is_offline = options.iter().any(|word| word == "--offline" || word == "--frozen");
        let package = Self { file, units, scratch, is_offline, lent: OnceCell::new() };
        for unit in package.homes() {
            package.copy(unit).map_err(failure)?;
        }
        Ok(package)
    }

    /// The units that have the file. Tests come last.
    pub fn homes(&self) -> Vec<&Unit> {
        let has_file = |unit: &&Unit| self.spellings(unit).next().is_some();
        let mut homes: Vec<_> = self.units.iter().filter(has_file).collect();
        homes.sort_by_key(|unit| (unit.is_test(), unit.root()));
        homes
    }

    /// The names by which a unit reads the file.
    fn spellings<'a>(&self, unit: &'a Unit) -> impl Iterator<Item = &'a PathBuf> {
        let is_file = |path: PathBuf| path.canonicalize().is_ok_and(|path| path == self.file);
        unit.sources.iter().filter(move |source| is_file(unit.folder.join(source)))
    }

    /// Whether some unit that has the file cannot name pin-project-lite.
    pub fn lacks_pin_project(&self) -> bool {
        !self.homes().iter().all(|unit| unit.has_pin_project())
    }

    /// Has cargo check pin-project-lite apart from the package, so that code which needs it can be
    /// checked too. Says whether that worked.
    pub fn borrow_pin_project(&self) -> bool {
        let check = |offline: bool| {
            let (unit, folder) = (*self.homes().first()?, self.scratch.path().join("lender"));
            let manifest = "[package]\nname = \"lender\"\nedition = \"2021\"\n[workspace]\n\
                [lib]\npath = \"lib.rs\"\n[dependencies]\npin-project-lite = \"0.2\"\n";
            fs::create_dir_all(&folder).ok()?;
            fs::write(folder.join("Cargo.toml"), manifest).ok()?;
            fs::write(folder.join("lib.rs"), "#![no_std]").ok()?;
            let output = cargo_check()
                .args(["--message-format=json", "--manifest-path"])
                .arg(folder.join("Cargo.toml"))
                .arg("--target-dir")
                .arg(&folder)
                .args(offline.then_some("--offline"))
                .args(unit.values("--target").map(|target| format!("--target={target}")))
                .output();
            Message::parse_stream(&output.ok()?.stdout[..]).find_map(|message| match message {
                Ok(Message::CompilerArtifact(it)) if it.target.name == PIN_PROJECT => {
                    Some(it.filenames.first()?.into())
                }
                _ => None,
            })
        };
        let online = || if self.is_offline { None } else { check(false) };
        self.lent.get_or_init(|| check(true).or_else(online)).is_some()
    }
}

impl Unit {
    pub fn edition(&self) -> Edition {
        let year = self.arguments.iter().find_map(|word| word.strip_prefix("--edition="));
        year.and_then(edition_named).unwrap_or(Edition::E2018)
    }

    /// The crates that it can name.
    pub fn crates(&self) -> impl Iterator<Item = &str> {
        self.values("--extern").filter_map(|value| value.split('=').next()?.rsplit(':').next())
    }

    fn has_pin_project(&self) -> bool {
        self.crates().any(|name| name == PIN_PROJECT)
    }

    fn is_test(&self) -> bool {
        self.arguments.iter().any(|word| word == "--test")
    }

    fn root(&self) -> Option<&String> {
        self.arguments.iter().find(|word| self.sources.iter().any(|file| file == Path::new(word)))
    }
}

fn cargo_check() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.arg("check");
    command
}
