//! Finds the macros that the crate defines itself, which are not taken at their name.
//!
//! This decides only whether a function is accepted. A standard macro that is opened although it
//! has been redefined makes the expansion fail to compile.

use proc_macro2::Span;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

/// By file or folder. A crate is read once, however many functions it lowers.
static KNOWN: LazyLock<Mutex<HashMap<PathBuf, HashSet<String>>>> = LazyLock::new(Mutex::default);

/// Those of the function's own file, and of the package's `src` folder.
pub fn macros(function: Span) -> HashSet<String> {
    let sources =
        std::env::var_os("CARGO_MANIFEST_DIR").map(|package| Path::new(&package).join("src"));
    let mut known = KNOWN.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    let mut all = HashSet::new();
    for path in function.local_file().into_iter().chain(sources) {
        all.extend(known.entry(path).or_insert_with_key(|path| defined_in(path)).iter().cloned());
    }
    all
}

fn defined_in(path: &Path) -> HashSet<String> {
    if let Ok(entries) = std::fs::read_dir(path) {
        let is_source = |entry: &std::fs::DirEntry| {
            entry.file_type().is_ok_and(|kind| kind.is_dir())
                || entry.path().extension().is_some_and(|ending| ending == "rs")
        };
        return entries
            .flatten()
            .filter(is_source)
            .flat_map(|entry| defined_in(&entry.path()))
            .collect();
    }
    let text = std::fs::read_to_string(path).unwrap_or_default();
    let name = |rest: &str| {
        rest.trim_start()
            .split(|c: char| c != '_' && !c.is_alphanumeric())
            .next()
            .map(str::to_owned)
    };
    let mut names: HashSet<String> = text.split("macro_rules!").skip(1).filter_map(name).collect();
    if text.contains("pretty_assertions") || text.contains("similar_asserts") {
        names.extend(["assert_eq", "assert_ne"].map(str::to_owned));
    }
    names
}
