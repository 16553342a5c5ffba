//! Reads the cases of `tests/exact`.

use crate::Result;
use std::fs;
use std::path::{Path, PathBuf};

/// A case in one edition, with only one of its attributes left, so that rustc has less to do.
pub struct Case {
    pub name: String,
    pub source: String,
}

fn sorted(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Those whose `folder/name` contains one of `filters`, or all if there is none.
pub fn read(filters: &[String]) -> Result<Vec<Case>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/exact/cases");
    let mut cases = Vec::new();
    for folder in sorted(&root)? {
        for file in sorted(&folder)? {
            let name = file.strip_prefix(&root)?.with_extension("").display().to_string();
            if filters.is_empty() || filters.iter().any(|filter| name.contains(filter)) {
                cases.extend(variants(&name, &fs::read_to_string(file)?));
            }
        }
    }
    Ok(cases)
}

fn variants(name: &str, source: &str) -> Vec<Case> {
    let is_attribute = |line: &str| line.trim_start().starts_with("#[explicit_fsm");
    let editions: &[_] = match name.starts_with("editions") {
        true => &["//@ edition: 2018", "//@ edition: 2021", "//@ edition: 2024"],
        false => &[""],
    };
    let mut cases = Vec::new();
    for (kept, _) in source.lines().enumerate().filter(|(_, line)| is_attribute(line)) {
        let lines = source.lines().enumerate();
        let lines =
            lines.map(|(at, line)| if is_attribute(line) && at != kept { "" } else { line });
        let source = Vec::from_iter(lines).join("\n");
        cases.extend(editions.iter().map(|edition| Case {
            name: name.to_owned() + &edition.replace("//@ edition:", " in"),
            source: format!("{source}\n{edition}\n"),
        }));
    }
    cases
}
