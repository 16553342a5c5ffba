//! The source files of a folder.

use crate::error::Error;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The `.rs` files at any depth, in the order of their names. Hidden entries, links to folders and
/// the folders of cargo's output are left out.
pub fn files(folder: &Path) -> Vec<Result<PathBuf, Error>> {
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0 || !is_hidden && !entry.path().join("CACHEDIR.TAG").exists()
    };
    let is_source = |path: &PathBuf| path.extension().is_some_and(|e| e == "rs") && path.is_file();
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let paths = entries.map(|entry| {
        entry.map(DirEntry::into_path).map_err(|error| {
            let why = error.io_error().map_or(error.to_string(), ToString::to_string);
            Error::new(error.path().unwrap_or(folder), format!("cannot read the folder: {why}"))
        })
    });
    paths.filter(|path| path.as_ref().map_or(true, is_source)).collect()
}
