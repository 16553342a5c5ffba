//! Reads rustc's errors and warnings.

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::fmt;
use std::iter::successors;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// An error or a warning.
#[derive(Clone)]
pub struct Problem {
    pub is_error: bool,
    /// Such as `E0506`, or the name of a lint.
    pub code: String,
    pub message: String,
    /// The bytes of the file that it points at, and then the macro calls that those came from.
    pub ranges: Vec<Range<usize>>,
    /// The file and line that it points at, if that is another file.
    pub elsewhere: Option<String>,
}

impl Problem {
    /// The first of its ranges that begins in a region.
    pub fn within(&self, region: &Range<usize>) -> Option<&Range<usize>> {
        self.ranges.iter().find(|range| region.contains(&range.start))
    }

    pub fn is_lint(&self) -> bool {
        self.code.starts_with(|first: char| first.is_ascii_lowercase())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if !self.code.is_empty() {
            write!(f, " [{}]", self.code)?;
        }
        self.elsewhere.iter().try_for_each(|place| write!(f, ", at {place}"))
    }
}

/// `files` are the names of the file, and other files are named from `folder`.
pub fn read(json: &str, files: &[PathBuf], folder: &Path) -> Vec<Problem> {
    let is_here = |span: &&DiagnosticSpan| files.iter().any(|it| it == Path::new(&span.file_name));
    let problem = |diagnostic: Diagnostic| {
        // A new type may take the place of another of its name, at which rustc only warns.
        let is_error = matches!(diagnostic.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
            || diagnostic.code.as_ref().is_some_and(|it| it.code == "ambiguous_glob_imports");
        let primary = diagnostic.spans.iter().find(|span| span.is_primary);
        let is_summary = primary.is_none() && diagnostic.message.starts_with("aborting due to");
        if is_summary || !is_error && primary.is_none() {
            return None;
        }
        let spans = || successors(primary, |span| Some(&span.expansion.as_ref()?.span));
        let ranges = spans().filter(is_here).map(|it| it.byte_start as usize..it.byte_end as usize);
        let elsewhere = spans().last().filter(|span| !is_here(span)).map(|span| {
            let file = Path::new(&span.file_name);
            format!("{}:{}", file.strip_prefix(folder).unwrap_or(file).display(), span.line_start)
        });
        Some(Problem {
            is_error,
            ranges: ranges.collect(),
            elsewhere,
            code: diagnostic.code.map(|code| code.code).unwrap_or_default(),
            message: diagnostic.message,
        })
    };
    json.lines().filter_map(|line| problem(serde_json::from_str(line).ok()?)).collect()
}
