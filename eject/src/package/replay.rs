//! Runs rustc as cargo did, on a copy of the sources in which the file has another text.

use super::diagnostics::{self, Problem};
use super::{PIN_PROJECT, Package, Unit};
use explicit_fsm_source::Error;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::{fs, io};

/// The options that say where output goes, and in what form.
const OUTPUT: [&str; 6] =
    ["--emit", "--out-dir", "--error-format", "--json", "--remap-path-prefix", "-Cincremental"];

impl Package {
    /// What rustc says of one unit.
    pub fn problems(&self, unit: &Unit, text: &str) -> Result<Vec<Problem>, Error> {
        self.rustc(unit, text, &[], &["--emit=metadata"], &HashMap::new())
    }

    /// The errors of one unit, other than lints.
    pub fn errors(&self, unit: &Unit, text: &str) -> Result<Vec<Problem>, Error> {
        let added = ["--emit=metadata", "--cap-lints=allow"];
        let problems = self.rustc(unit, text, &["--cap-lints"], &added, &HashMap::new())?;
        Ok(problems.into_iter().filter(|problem| problem.is_error).collect())
    }

    /// What rustc says of the units that have the file, and of those that depend on them.
    pub fn all_problems(&self, text: &str) -> Result<Vec<Problem>, Error> {
        let (mut problems, mut rebuilt) = (Vec::new(), HashMap::new());
        for unit in &self.units {
            let is_rebuilt = |value| rebuilt.contains_key(file_name(value));
            if self.spellings(unit).next().is_none() && !unit.values("--extern").any(is_rebuilt) {
                continue;
            }
            problems.extend(self.rustc(unit, text, &[], &["--emit=metadata"], &rebuilt)?);
            if problems.iter().any(|problem: &Problem| problem.is_error) {
                break;
            }
            let metadata = format!("lib{}.rmeta", unit.stem());
            rebuilt.insert(metadata.clone(), self.out().join(metadata));
        }
        Ok(problems)
    }

    /// The MIR of one unit, unoptimised and with its unwind edges, or else its errors.
    pub fn mir(&self, unit: &Unit, text: &str) -> Result<Result<String, Vec<Problem>>, Error> {
        let mut added = vec!["--emit=mir", "--cap-lints=allow", "-Copt-level=0", "-Cpanic=unwind"];
        let mut removed = vec!["--cap-lints"];
        // Only what is linked must agree with its dependencies on how to panic.
        if !unit.is_test() && unit.values("--crate-type").all(|kind| kind != "proc-macro") {
            removed.push("--crate-type");
            added.push("--crate-type=lib");
        }
        let file = self.out().join(unit.stem() + ".mir");
        _ = fs::remove_file(&file);
        // With the MIR written rustc goes on to generate code, and fails, as dependencies have none.
        let mut problems = self.rustc(unit, text, &removed, &added, &HashMap::new())?;
        problems.retain(|problem| problem.is_error);
        Ok(fs::read_to_string(file).map_err(|_| problems))
    }

    /// Copies the sources of a unit, each to the same path under the scratch folder.
    pub(super) fn copy(&self, unit: &Unit) -> io::Result<()> {
        let root = Path::new(unit.root().ok_or(io::Error::other("rustc was given no source"))?);
        if root.is_relative() && self.spellings(unit).any(|source| source.is_absolute()) {
            return Err(io::Error::other("a target includes it by an absolute path"));
        }
        for source in &unit.sources {
            let (source, copy) = (unit.folder.join(source), self.copy_of(unit, source));
            copy.parent().map(fs::create_dir_all).transpose()?;
            if source.is_file() {
                fs::write(copy, fs::read(source)?)?;
            }
        }
        Ok(())
    }

    fn copy_of(&self, unit: &Unit, source: &Path) -> PathBuf {
        let (mut copy, whole) = (self.scratch.path().join("copy"), unit.folder.join(source));
        let is_top = |part: &Component| matches!(part, Component::Prefix(_) | Component::RootDir);
        copy.extend(whole.components().skip_while(is_top));
        copy
    }

    fn out(&self) -> PathBuf {
        self.scratch.path().join("out")
    }

    /// `rebuilt` has the new place of some dependencies, by the names of their files.
    fn rustc(
        &self,
        unit: &Unit,
        text: &str,
        removed: &[&str],
        added: &[&str],
        rebuilt: &HashMap<String, PathBuf>,
    ) -> Result<Vec<Problem>, Error> {
        let copies: Vec<_> = self.spellings(unit).map(|file| self.copy_of(unit, file)).collect();
        for copy in &copies {
            fs::write(copy, text).map_err(|error| Error::new(copy, error))?;
        }
        let joined =
            |start: &str, path: &Path| OsString::from_iter([start.as_ref(), path.as_os_str()]);
        let mut command = Command::new(&unit.rustc);
        for word in without(&unit.arguments, &[&OUTPUT, removed].concat()) {
            if Some(word) == unit.root() && !copies.is_empty() {
                command.arg(self.copy_of(unit, Path::new(word)));
            } else if let Some(metadata) = rebuilt.get(file_name(word)) {
                command.arg(joined(word.split_inclusive('=').next().unwrap_or_default(), metadata));
            } else {
                command.arg(word);
            }
        }
        if let Some(Some(lent)) = self.lent.get() {
            command.args(lent.parent().map(|folder| joined("-Ldependency=", folder)));
            if !unit.has_pin_project() {
                command.arg(joined(&format!("--extern={PIN_PROJECT}="), lent));
            }
        }
        let output = command
            .args(added)
            .args([joined("--out-dir=", &self.out()), joined("-Ldependency=", &self.out())])
            .arg("--error-format=json")
            .envs(unit.variables.iter().cloned())
            .current_dir(&unit.folder)
            .output()
            .map_err(|error| Error::new(Path::new(&unit.rustc), error))?;
        let said = String::from_utf8_lossy(&output.stderr);
        let problems = diagnostics::read(&said, &copies, &self.copy_of(unit, Path::new("")));
        if !output.status.success() && !problems.iter().any(|problem| problem.is_error) {
            return Err(Error::new(Path::new("rustc"), format!("{}: {said}", output.status)));
        }
        Ok(problems)
    }
}

fn file_name(word: &str) -> &str {
    word.rsplit(['/', '\\']).next().unwrap_or(word)
}

/// The words of a command line, less some options and their values.
fn without<'a>(words: &'a [String], options: &[&str]) -> Vec<&'a String> {
    let has_value = |word: &str| word.split_once('=').is_some_and(|it| options.contains(&it.0));
    let (mut kept, mut words) = (Vec::new(), words.iter().peekable());
    while let Some(word) = words.next() {
        let is_codegen =
            word == "-C" && words.peek().is_some_and(|it| has_value(&format!("-C{it}")));
        if is_codegen || options.contains(&word.as_str()) {
            words.next();
        } else if !has_value(word) {
            kept.push(word);
        }
    }
    kept
}
