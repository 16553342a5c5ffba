//! trybuild, for any toolchain.
//!
//! The stored messages are compared word for word only under the toolchain that wrote them. Under
//! another, each case must still fail in the same modules, and with this project's own sentences.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, thread};
use walkdir::WalkDir;

/// It has no `rust-src`, from which rustc would quote std. Change it and run `TRYBUILD=overwrite`.
const STORED_BY: &str = "rustc 1.95.";

static IS_STORED: LazyLock<bool> = LazyLock::new(|| {
    let rustc = |argument: &str| {
        let program = env::var_os("RUSTC").unwrap_or("rustc".into());
        String::from_utf8(Command::new(program).arg(argument).output().unwrap().stdout).unwrap()
    };
    let sources = Path::new(rustc("--print=sysroot").trim()).join("lib/rustlib/src/rust/library");
    let is_stored = rustc("--version").starts_with(STORED_BY) && !sources.exists();
    if !is_stored {
        // SAFETY: every test waits for this initialiser before it does anything else.
        unsafe { env::set_var("TRYBUILD", "overwrite") };
    }
    is_stored
});

/// Cases under `ui-tests`, which run when this is dropped.
pub struct Cases {
    trybuild: Option<trybuild::TestCases>,
    /// Where trybuild overwrites a copy of the cases, if the toolchain is another.
    copy: Option<PathBuf>,
}

impl Cases {
    pub fn new() -> Self {
        let copy = (!*IS_STORED).then(|| {
            let test = thread::current().name().unwrap().replace("::", "-");
            let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
            _ = fs::remove_dir_all(&copy);
            for file in files() {
                fs::create_dir_all(copy.join(&file).parent().unwrap()).unwrap();
                fs::copy(&file, copy.join(&file)).unwrap();
            }
            copy
        });
        Self { trybuild: Some(trybuild::TestCases::new()), copy }
    }

    pub fn pass(&self, pattern: &str) {
        self.trybuild.as_ref().unwrap().pass(pattern);
    }

    pub fn compile_fail(&self, pattern: &str) {
        let pattern = self.copy.clone().unwrap_or_default().join(pattern);
        self.trybuild.as_ref().unwrap().compile_fail(pattern);
    }
}

impl Drop for Cases {
    fn drop(&mut self) {
        drop(self.trybuild.take());
        let Some(copy) = self.copy.as_ref().filter(|_| !thread::panicking()) else { return };
        let mut lost = Vec::new();
        for stored in files().filter(|file| file.extension().is_some_and(|it| it == "stderr")) {
            let now = copy.join(&stored);
            for fact in facts(&stored).difference(&facts(&now)) {
                lost.push(format!("{} lacks {fact}", now.display()));
            }
        }
        assert!(lost.is_empty(), "{}", lost.join("\n"));
    }
}

fn files() -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new("ui-tests").into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

/// What a `.stderr` file says that does not depend on rustc's wording.
fn facts(messages: &Path) -> BTreeSet<String> {
    let case = messages.with_extension("rs");
    let source = fs::read_to_string(&case).unwrap();
    let place = format!("{}:", case.file_name().unwrap().display());
    let (mut facts, mut in_error) = (BTreeSet::new(), false);
    for line in fs::read_to_string(messages).unwrap().lines() {
        in_error = line.starts_with("error") || (in_error && !line.starts_with("warning"));
        if line.starts_with("error")
            && ["#[explicit_fsm", "max_size"].iter().any(|it| line.contains(it))
        {
            let sentence = line.split_once(": ").unwrap().1;
            facts.insert(format!("\"{}\"", sentence.trim_start_matches("evaluation panicked: ")));
        } else if in_error
            && line.trim_start().starts_with("-->")
            && let Some((_, position)) = line.split_once(&place)
        {
            let number = position.split(':').next().unwrap().parse().unwrap();
            let module = source.lines().take(number).filter(|it| it.starts_with("mod ")).last();
            facts.insert(format!("an error in {}", module.unwrap_or("the case")));
        }
    }
    facts
}
