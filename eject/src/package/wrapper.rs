//! Stands between cargo and rustc, and records how each target of the workspace is checked.

use serde::{Deserialize, Serialize};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::SystemTime;
use std::{env, fs, io};

/// The variable that names the folder for the records, where this program is the wrapper.
pub(super) const RECORDS: &str = "CARGO_FSM_RECORDS";

/// One run of rustc: a library, program, example, test or benchmark.
#[derive(Serialize, Deserialize)]
pub struct Unit {
    pub(super) rustc: String,
    pub(super) arguments: Vec<String>,
    pub(super) variables: Vec<(String, String)>,
    pub(super) folder: PathBuf,
    /// The files that rustc read, as it spelt them.
    pub(super) sources: Vec<PathBuf>,
    /// A unit ends before any that depends on it.
    pub(super) ended: SystemTime,
}

impl Unit {
    /// The values of an option that cargo writes as two words.
    pub(super) fn values(&self, option: &'static str) -> impl Iterator<Item = &str> {
        let pairs = self.arguments.windows(2).filter(move |pair| pair[0] == option);
        pairs.map(|pair| pair[1].as_str())
    }

    /// The name of its outputs, without `lib` and the extension.
    pub(super) fn stem(&self) -> String {
        let suffix = self.values("-C").find_map(|value| value.strip_prefix("extra-filename="));
        self.values("--crate-name").take(1).chain(suffix).collect()
    }
}

/// If cargo has run this program in place of rustc, does rustc's job and gives the exit code.
pub fn wrap_rustc() -> Option<ExitCode> {
    let records = env::var_os(RECORDS)?;
    let mut words = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let rustc = words.next()?;
    Some(match compile(rustc.clone(), words.collect(), Path::new(&records)) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: cargo fsm cannot run {rustc}: {error}");
            ExitCode::FAILURE
        }
    })
}

fn compile(rustc: String, arguments: Vec<String>, records: &Path) -> io::Result<bool> {
    if !Command::new(&rustc).args(&arguments).status()?.success() {
        return Ok(false);
    }
    // Cargo's questions, build scripts and macros come here too.
    if !arguments.iter().any(|word| word == "--emit=dep-info,metadata") {
        return Ok(true);
    }
    let variables = env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .filter(|(name, _)| ![RECORDS, "CARGO_MAKEFLAGS"].contains(&name.as_str()))
        .collect();
    let (folder, ended) = (env::current_dir()?, SystemTime::now());
    let mut unit = Unit { rustc, arguments, variables, folder, sources: Vec::new(), ended };
    let out = Path::new(unit.values("--out-dir").next().unwrap_or_default());
    let dep_info = out.join(unit.stem() + ".d");
    let rules = fs::read_to_string(&dep_info)?;
    let files = rules.lines().filter(|line| !line.starts_with('#'));
    let files = files.filter_map(|line| line.strip_suffix(':'));
    unit.sources = files.map(|file| file.replace("\\ ", " ").into()).collect();
    // The folder is new each time, so cargo never finds the unit fresh and always comes here.
    fs::write(dep_info, format!("{rules}\n# env-dep:{RECORDS}=\n"))?;
    // Only its owner can read a temporary file, and the variables may be secret.
    let (mut record, _) = tempfile::NamedTempFile::new_in(records)?.keep()?;
    record.write_all(&serde_json::to_vec(&unit)?).map(|()| true)
}
