//! Which edition a file is written in. It decides when temporaries are dropped.

use crate::error::Error;
use crate::source::read_text;
use explicit_fsm_lowering::Edition;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

const MANIFEST_MIB: u64 = 4;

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

/// The edition of the package that `file` is in, or the latest if it is in none.
pub fn of_file(file: &Path) -> Result<Edition, Error> {
    // A pipe has no place in the file system, and so no package.
    let Ok(file) = file.canonicalize() else { return Ok(Edition::E2024) };
    let Some((mut manifest, package)) = nearest(&file, "package")? else {
        return Ok(Edition::E2024);
    };
    let mut edition = package.get("edition").cloned();
    if edition.as_ref().is_some_and(Value::is_table) {
        let root = package.get("workspace").and_then(Value::as_str).unwrap_or_default();
        let inherited = nearest(&manifest.with_file_name(root), "workspace")?
            .and_then(|(root, table)| Some((root, table.get("package")?.get("edition")?.clone())));
        let Some((root, inherited)) = inherited else {
            return Err(unknown(&manifest, "no workspace has an edition for it to inherit"));
        };
        (manifest, edition) = (root, Some(inherited));
    }
    match edition {
        // Edition 2015, which is cargo's default, has no `async`, and drops values as 2018 does.
        None => Ok(Edition::E2018),
        Some(Value::String(name)) if name == "2015" => Ok(Edition::E2018),
        Some(other) => (other.as_str().and_then(edition_named))
            .ok_or_else(|| unknown(&manifest, "it is none of \"2018\", \"2021\" and \"2024\"")),
    }
}

/// The nearest manifest, in `path` or above it, that has this table.
fn nearest(path: &Path, table: &str) -> Result<Option<(PathBuf, Value)>, Error> {
    for manifest in path.ancestors().map(|folder| folder.join("Cargo.toml")) {
        if !manifest.is_file() {
            continue;
        }
        let text = read_text(&manifest, MANIFEST_MIB)?;
        let mut tables = text.parse::<Table>().map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start));
            unknown(&manifest, error.message()).after(before.unwrap_or_default())
        })?;
        if let Some(found) = tables.remove(table) {
            return Ok(Some((manifest, found)));
        }
    }
    Ok(None)
}

fn unknown(manifest: &Path, why: &str) -> Error {
    let advice = "mend the manifest, or give `cargo fsm` an `--edition`";
    Error::new(manifest, format!("cannot tell the package's edition: {why}; {advice}"))
}
