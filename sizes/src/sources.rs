//! Finds the source of a future, and has it lowered.

use crate::build::Build;
use crate::names::Origin;
use crate::report::Place;
use crate::types::Coroutine;
use explicit_fsm_lowering::model::{Extent, Machine};
use explicit_fsm_source::{Editions, Error, Function, Source};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The files that have been asked for. Each is read once.
pub struct Sources {
    editions: Editions,
    files: HashMap<PathBuf, Result<Rc<Source>, Error>>,
    /// The functions that a future was found for, each as its file and its number there.
    built: HashSet<(PathBuf, usize)>,
}

/// The async fn or block in the source that a future was made of.
pub struct Body {
    source: Rc<Source>,
    index: usize,
}

impl Sources {
    pub fn new() -> Self {
        Self { editions: Editions::new(None), files: HashMap::new(), built: HashSet::new() }
    }

    /// The source of a future. Of several blocks on its line, that is the one with the best `fit`.
    ///
    /// For a block that an attribute has made of a function's body, it is the function. Such a block
    /// is that of a machine, is the outermost in an async fn, or else begins before the function's first statement.
    pub fn body<T: Ord>(
        &mut self,
        origin: &Origin,
        is_machine: bool,
        coroutine: &Coroutine,
        fit: impl Fn(&Machine) -> T,
    ) -> Option<Body> {
        let Place { file, line } = &coroutine.place;
        let source = self.file(file)?;
        let bodies =
            (0..source.functions.len()).map(|index| Body { source: source.clone(), index });
        let (mut blocks, mut functions): (Vec<_>, Vec<_>) = bodies.partition(Body::is_block);
        blocks.retain(|block| block.line() == *line);
        let block = match blocks.len() {
            0 | 1 => blocks.pop(),
            _ => {
                blocks.into_iter().rev().max_by_key(|block| block.machine().ok().map(|it| fit(&it)))
            }
        };
        // What an attribute writes begins at that attribute, which may stand on an `impl` or a module.
        let awaits = coroutine.await_points.iter().filter(|point| point.place.file == *file);
        let within = awaits.map(|point| point.place.line).fold(*line, usize::max);
        functions
            .retain(|it| it.identifier() == origin.identifier() && it.extent().end.0 >= within);
        let function = functions.into_iter().min_by_key(|function| function.extent().end);
        let body = match function {
            Some(function) if is_machine || origin.is_outermost() && within >= function.line() => {
                function
            }
            function => block.or(function.filter(|it| it.head().contains(line)))?,
        };
        self.built.insert((source.path.clone(), body.index));
        Some(body)
    }

    /// The async fns beside the root files of a build for which [`Self::body`] was not asked.
    pub fn absent(&mut self, build: &Build) -> Vec<(String, Place)> {
        let files: BTreeSet<_> = build.targets.iter().flat_map(|it| files(&it.root_file)).collect();
        let mut absent = Vec::new();
        for file in files {
            let may_have_one = std::fs::read_to_string(&file).is_ok_and(|it| it.contains("async"));
            let Some(source) = may_have_one.then(|| self.file(&file)).flatten() else { continue };
            for index in 0..source.functions.len() {
                let body = Body { source: source.clone(), index };
                if !body.is_block() && !self.built.contains(&(source.path.clone(), index)) {
                    let place = Place { file: file.clone(), line: body.line() };
                    absent.push((body.function().name.clone(), place));
                }
            }
        }
        absent
    }

    /// Why files could not be read.
    pub fn into_errors(self) -> Vec<Error> {
        let mut errors: Vec<_> = self.files.into_values().filter_map(Result::err).collect();
        errors.sort_by(|a, b| a.file.cmp(&b.file));
        errors
    }

    fn file(&mut self, path: &Path) -> Option<Rc<Source>> {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let read = |path: &PathBuf| Source::read(path, &mut self.editions).map(Rc::new);
        self.files.entry(path).or_insert_with_key(read).as_ref().ok().cloned()
    }
}

/// The files of a target: its root, and for a `lib.rs` or `main.rs` all that lie beside and below it.
fn files(root: &Path) -> Vec<PathBuf> {
    let has_modules = root.ends_with("lib.rs") || root.ends_with("main.rs");
    let folder = root.parent().filter(|_| has_modules).unwrap_or(root);
    explicit_fsm_source::files(folder).into_iter().flatten().collect()
}

impl Body {
    /// The line of a function's name, or of a block's `async`.
    pub fn line(&self) -> usize {
        self.function().line
    }

    pub fn is_block(&self) -> bool {
        self.function().is_block()
    }

    pub fn extent(&self) -> Extent {
        self.function().extent
    }

    /// Its lowering, or why there is none.
    pub fn machine(&self) -> Result<Machine, String> {
        self.source.machine_even_if_refused(self.function()).map_err(|error| error.message)
    }

    /// The text of a line of its file.
    pub fn text(&self, line: usize) -> &str {
        self.source.text.lines().nth(line.wrapping_sub(1)).unwrap_or_default()
    }

    fn function(&self) -> &Function {
        &self.source.functions[self.index]
    }

    fn identifier(&self) -> &str {
        let path = self.function().name.split('@').next().unwrap_or_default();
        path.rsplit("::").next().unwrap_or_default()
    }

    /// The lines of a function from the end of the one before it, so with its attributes, to its `{`.
    fn head(&self) -> RangeInclusive<usize> {
        let ends = self.source.functions.iter().map(|other| other.extent.end.0 + 1);
        let first = ends.filter(|&after| after <= self.line()).max().unwrap_or(0);
        let mut lines = self.source.text.lines().zip(1..).skip(self.line() - 1);
        first..=lines.find(|(text, _)| text.contains('{')).map_or(self.line(), |(_, number)| number)
    }
}
