//! The functions that the command line chooses, in one file or in a folder.

use crate::arguments::Selection;
use explicit_fsm_lowering::Edition;
use explicit_fsm_source::{Editions, Error, Function, Source, files};
use std::path::Path;

pub struct Chosen<'a> {
    /// The file or the folder, as the user named it.
    pub path: &'a Path,
    pub is_folder: bool,
    pub sources: Vec<Source>,
    name: Option<&'a str>,
}

/// A view of a function or a block.
pub struct Shown<'a, T> {
    pub source: &'a Source,
    pub function: &'a Function,
    pub view: T,
}

impl<'a> Chosen<'a> {
    /// In a folder, a file that cannot be read adds to `errors`, and does not hide the others.
    pub fn read(
        selection: &'a Selection,
        edition: Option<Edition>,
        errors: &mut Vec<Error>,
    ) -> Result<Self, Error> {
        let (path, mut editions) = (selection.path.as_path(), Editions::new(edition));
        let (is_folder, name) = (path.is_dir(), selection.function.as_deref());
        let mut sources = Vec::new();
        if !is_folder {
            sources.push(Source::read(path, &mut editions)?);
        }
        for file in is_folder.then(|| files(path)).into_iter().flatten() {
            match file.and_then(|file| Source::read_if_async(&file, &mut editions)) {
                Ok(source) => sources.extend(source),
                // The files of a package share the error of its manifest.
                Err(error) if errors.iter().any(|known| known.file == error.file) => {}
                Err(error) => errors.push(error),
            }
        }
        Ok(Self { path, is_folder, sources, name })
    }

    pub fn is_empty(&self) -> bool {
        self.sources.iter().all(|source| source.functions.is_empty())
    }

    /// Views the chosen functions. One that is refused adds to `errors`, and does not hide the others.
    pub fn each<T>(
        &self,
        errors: &mut Vec<Error>,
        view: impl Fn(&Source, &Function) -> Result<T, Error>,
    ) -> Result<Vec<Shown<'_, T>>, Error> {
        let (mut shown, mut is_found) = (Vec::new(), false);
        for source in &self.sources {
            let functions = match self.name {
                Some(name) if self.is_folder => source.matching(name),
                Some(name) => source.function_and_blocks(name)?,
                None => source.functions.iter().collect(),
            };
            is_found |= !functions.is_empty();
            for function in functions {
                match crate::quietly(|| view(source, function)) {
                    Ok(view) => shown.push(Shown { source, function, view }),
                    Err(error) => errors.push(error),
                }
            }
        }
        if let Some(name) = self.name.filter(|_| !is_found) {
            errors.push(Error::new(self.path, format!("no async fn `{name}` in the folder")));
        }
        Ok(shown)
    }
}
