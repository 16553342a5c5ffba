//! What is known of the futures of a build, as plain data.

use explicit_fsm_lowering::model::{Extent, Held, Machine};
use explicit_fsm_source::Error;
use std::path::PathBuf;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: PathBuf,
    pub line: usize,
}

/// A chain ends before a value that has fewer bytes, unless that is a quarter of the whole.
const MATTERS: u64 = 256;

/// An index into [`Report::futures`].
pub type FutureId = usize;

#[derive(Debug, Default)]
pub struct Report {
    /// Those of the selected packages, and those that lie in them.
    pub futures: Vec<Future>,
    /// Those of the selected packages, largest first. Of a generic one, the largest instance.
    pub ranking: Vec<FutureId>,
    /// The async fns in the source that the build did not contain.
    pub absent: Vec<(String, Place)>,
    /// The source files that could not be read.
    pub unread: Vec<Error>,
}

#[derive(Clone, Debug, Default)]
pub struct Future {
    /// Such as `Link::read_command` or `serve::{async block}`.
    pub name: String,
    /// The name after its crate and modules.
    pub path: String,
    pub place: Place,
    /// The size of rustc's future.
    pub bytes: u64,
    /// The size of the machine, if the function has the attribute.
    pub machine_bytes: Option<u64>,
    /// For how many sets of types it was compiled.
    pub instances: usize,
    /// `Start`, and then the await points in source order.
    pub states: Vec<State>,
    /// The largest value among those that set the size: a state, and a value of it.
    pub culprit: Option<(usize, usize)>,
    /// The most helpful first.
    pub advice: Vec<Advice>,
    /// Its function or block in the file of `place`, if that was found.
    pub extent: Option<Extent>,
    /// The lowering of its source with what the compiler has settled, or why there is none.
    pub machine: Option<Result<Machine, String>>,
}

#[derive(Clone, Debug)]
pub struct State {
    pub name: String,
    pub place: Place,
    /// The source of what it awaits.
    pub awaits: Option<String>,
    /// Largest first, without drop flags.
    pub values: Vec<Value>,
}

#[derive(Clone, Debug)]
pub struct Value {
    /// A temporary and the awaited future have none.
    pub name: Option<String>,
    /// Its type, without module paths.
    pub ty: String,
    pub bytes: u64,
    pub offset: u64,
    /// Its declaration, or else the await, in the file of the state.
    pub line: usize,
    pub why: Why,
    /// The future that is most of its bytes, perhaps inside wrappers such as `Timeout`.
    pub inside: Option<FutureId>,
    /// The name of a guard type that it is or owns, unless that has been moved away.
    pub guard: Option<String>,
}

/// Why rustc keeps room for a value in a state.
#[derive(Clone, Debug)]
pub enum Why {
    Awaited,
    /// The source holds it, for the reasons that the lowering gives.
    Held(Held),
    /// It was borrowed and then moved, and its scope has not ended.
    Moved,
    /// The argument arrived here, and the first poll moved it out.
    Argument,
    /// A block captured it.
    Captured,
    /// It has no name in the source.
    Temporary,
    /// A macro declares it.
    Macro,
    /// The source was not lowered.
    Unknown,
}

/// A change that would shrink a future.
#[derive(Clone, Debug)]
pub struct Advice {
    pub change: Change,
    /// The state, and the value of it, that the change is about.
    pub value: (usize, usize),
    /// Padding may make the true saving a few bytes more or less.
    pub saves: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The argument is stored twice, and an `async move` block would store it once.
    StoreOnce,
    /// The room of the argument stays after it has been moved on, and a box would take less.
    BoxArgument,
    /// The value only waits to be dropped, so its scope can end before the await.
    EndScope,
    /// The value has been moved, so its scope can end before the await.
    EndScopeOfMoved,
    /// One await is far larger than the others, and its future can be boxed.
    BoxFuture,
}

impl Future {
    /// The size of what a call returns.
    pub fn shipped_bytes(&self) -> u64 {
        self.machine_bytes.unwrap_or(self.bytes)
    }

    pub fn value(&self, (state, value): (usize, usize)) -> (&State, &Value) {
        (&self.states[state], &self.states[state].values[value])
    }
}

impl State {
    pub fn bytes(&self) -> u64 {
        self.values.iter().map(|value| value.bytes).sum()
    }

    pub fn place_of(&self, value: &Value) -> Place {
        Place { file: self.place.file.clone(), line: value.line }
    }
}

impl Report {
    /// The culprit of a future, that of the future inside it, and so on, while they matter.
    pub fn chain(&self, start: FutureId) -> Vec<(FutureId, &State, &Value)> {
        let link = |id: FutureId| {
            let (state, value) = self.futures[id].value(self.futures[id].culprit?);
            Some((id, state, value))
        };
        let least = MATTERS.min(self.futures[start].bytes / 4);
        let next = |value: &Value| link(value.inside?).filter(|(_, _, it)| it.bytes >= least);
        std::iter::successors(link(start), |(_, _, value)| next(value)).collect()
    }

    /// The ranked futures that `name` means: a function with its blocks, or with `@line` one future.
    pub fn named(&self, name: &str) -> Vec<FutureId> {
        let name = name.replace("r#", "");
        let (name, line) = name.split_once('@').map_or((&*name, None), |(a, b)| (a, Some(b)));
        let tail = format!("::{name}");
        let is_meant = |id: &FutureId| {
            let Future { path, place, .. } = &self.futures[*id];
            let function = path.split("::{").next().unwrap_or_default();
            [path, function].iter().any(|path| *path == name || path.ends_with(&tail))
                && line.is_none_or(|line| line == place.line.to_string())
        };
        self.ranking.iter().copied().filter(is_meant).collect()
    }
}
