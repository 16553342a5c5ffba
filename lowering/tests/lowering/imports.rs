//! Imports run one way between the folders of `src`.

use std::fs;
use std::path::{Path, PathBuf};

/// Each folder may name those before it.
const FOLDERS: [&str; 5] = ["syntax", "ir", "passes", "print", "entry"];

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// The lines under a folder that name anything of the crate outside the `allowed` folders.
fn strays(folder: &str, allowed: &[&str]) -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut found = Vec::new();
    for file in files(&root.join(folder)) {
        let name = file.strip_prefix(&root).unwrap();
        let to_root = "super::".repeat(name.iter().count() - usize::from(name.ends_with("mod.rs")));
        let text = fs::read_to_string(&file).unwrap();
        // `super` means less in a module of tests, which comes last.
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let is_allowed = |path: &str| allowed.iter().any(|it| path.starts_with(it));
            if !line.replace(&to_root, "crate::").split("crate::").skip(1).all(is_allowed) {
                found.push(format!("{}: {}", name.display(), line.trim()));
            }
        }
    }
    found
}

#[test]
fn no_folder_names_a_later_one() {
    for (index, folder) in FOLDERS.iter().enumerate() {
        assert_eq!(strays(folder, &FOLDERS[..=index]), [""; 0]);
    }
}

#[test]
fn the_sketch_reads_the_graph_and_no_pass() {
    assert_eq!(strays("print/sketch", &["syntax", "ir", "print::sketch"]), [""; 0]);
}
