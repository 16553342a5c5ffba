//! Which edition a file is written in. It decides when temporaries are dropped.

use crate::error::Error;
use explicit_fsm_lowering::Edition;
use serde_json::Value;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

const YEARS: [(&str, Edition); 3] =
    [("2018", Edition::E2018), ("2021", Edition::E2021), ("2024", Edition::E2024)];

/// The edition of a year.
pub fn edition_named(name: &str) -> Option<Edition> {
    YEARS.into_iter().find(|(year, _)| *year == name).map(|(_, edition)| edition)
}

/// The year of an edition.
pub fn year(edition: Edition) -> &'static str {
    YEARS.into_iter().find(|(_, known)| *known == edition).map_or("unknown", |(year, _)| year)
}

/// Where the edition of each file comes from.
pub struct Editions {
    given: Option<Edition>,
    /// What `cargo metadata` said of each manifest, so that it runs once for a workspace.
    packages: HashMap<PathBuf, Result<Value, String>>,
}

impl Editions {
    /// Without a `given` edition, cargo is asked.
    pub fn new(given: Option<Edition>) -> Self {
        Self { given, packages: HashMap::new() }
    }

    /// The edition of the target that `file` is in, or the latest if it is in no package.
    pub fn of(&mut self, file: &Path) -> Result<Edition, Error> {
        if let Some(given) = self.given {
            return Ok(given);
        }
        // A pipe has no place in the file system, and so no package.
        let Ok(file) = file.canonicalize() else { return Ok(Edition::E2024) };
        let mut manifests = file.ancestors().map(|folder| folder.join("Cargo.toml"));
        let Some(manifest) = manifests.find(|manifest| manifest.is_file()) else {
            return Ok(Edition::E2024);
        };
        let package = self.package(&manifest).as_ref().map_err(|why| unknown(&manifest, why))?;
        match target(package, &file).unwrap_or(package)["edition"].as_str() {
            None => Ok(Edition::E2024),
            // Edition 2015, which is cargo's default, has no `async`, and drops values as 2018 does.
            Some("2015") => Ok(Edition::E2018),
            Some(year) => edition_named(year)
                .ok_or_else(|| unknown(&manifest, &format!("edition {year} is not supported"))),
        }
    }

    /// The package of a manifest, which is null if the manifest has only a workspace.
    fn package(&mut self, manifest: &Path) -> &Result<Value, String> {
        if !self.packages.contains_key(manifest) {
            let members = members(manifest).map(|members| {
                let keyed = |member: Value| Some((path(&member["manifest_path"])?, Ok(member)));
                self.packages.extend(members.into_iter().filter_map(keyed));
                Value::Null
            });
            self.packages.entry(manifest.to_owned()).or_insert(members);
        }
        &self.packages[manifest]
    }
}

/// The packages of a manifest's workspace. Cargo builds, downloads and writes nothing for this.
fn members(manifest: &Path) -> Result<Vec<Value>, String> {
    let output = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(["metadata", "--format-version=1", "--no-deps", "--offline", "--color=never"])
        .arg("--manifest-path")
        .arg(manifest)
        .output()
        .map_err(|error| format!("cannot run cargo: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).trim_end().to_owned());
    }
    serde_json::from_slice(&output.stdout)
        .and_then(|mut metadata: Value| serde_json::from_value(metadata["packages"].take()))
        .map_err(|error| format!("cannot read the output of `cargo metadata`: {error}"))
}

/// The target whose root is `file`, or else the first of those whose root lies nearest above it.
/// Cargo lists a library before the binaries beside it.
fn target<'a>(package: &'a Value, file: &Path) -> Option<&'a Value> {
    let distance = |target: &'a Value| {
        let root = path(&target["src_path"])?;
        let has_modules = target["kind"][0] != "custom-build";
        let is_home = |place: &Path| place == root || has_modules && Some(place) == root.parent();
        Some((file.ancestors().position(is_home)?, target))
    };
    let targets = package["targets"].as_array()?.iter().filter_map(distance);
    targets.min_by_key(|&(distance, _)| distance).map(|(_, target)| target)
}

fn path(value: &Value) -> Option<PathBuf> {
    Path::new(value.as_str()?).canonicalize().ok()
}

fn unknown(manifest: &Path, why: &str) -> Error {
    let advice = "mend the manifest, or give `cargo fsm` an `--edition`";
    let why = why.replace('\n', "\n    ");
    Error::new(manifest, format!("cannot tell the package's edition; {advice}:\n    {why}"))
}
