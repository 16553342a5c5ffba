//! A problem with a file.

use proc_macro2::Span;
use std::fmt;
use std::path::{Path, PathBuf};

/// A problem with a file, and its place if it has one.
#[derive(Debug)]
pub struct Error {
    /// The file, as the user named it.
    pub file: PathBuf,
    /// Line and column, both from 1.
    pub place: Option<(usize, usize)>,
    /// The problem, and the way round it.
    pub message: String,
}

impl Error {
    /// A problem with the file as a whole.
    pub fn new(file: &Path, message: impl fmt::Display) -> Self {
        Self { file: file.to_owned(), place: None, message: message.to_string() }
    }

    pub(crate) fn at(self, span: Span) -> Self {
        Self { place: Some((span.start().line, span.start().column + 1)), ..self }
    }

    /// Places the problem just after `text`, with which the file begins.
    pub fn after(self, text: &str) -> Self {
        let last_line = text.rsplit('\n').next().unwrap_or_default();
        Self { place: Some((text.split('\n').count(), last_line.chars().count() + 1)), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if let Some((line, column)) = self.place {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Error {}
