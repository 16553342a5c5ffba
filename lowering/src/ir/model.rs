//! A machine as plain data, for the views.
//!
//! Source text in it is on one line, but for its literals. Lines count from 1, and columns from 0 in
//! characters.

/// A stretch of the source. `end` is exclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// Line and column.
    pub start: (usize, usize),
    pub end: (usize, usize),
}

/// The lowering of one function.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Machine {
    pub function: String,
    /// `Start`, the await points in source order, `Done`, `Panicked`: the order of the enum.
    pub states: Vec<State>,
    /// Panics are left out, so no edge leads to `Panicked`.
    pub edges: Vec<Edge>,
    /// Whether it calls a macro of which nothing is known, whose jumps the edges would miss.
    pub may_lack_edges: bool,
    /// Whether a held value is borrowed across an await point, so that the machine must not move.
    pub borrows_itself: Answer,
    /// The labels of the values that it points at, or may, as far as they are known.
    pub pointed_at: Vec<String>,
    /// Each `cfg` predicate in the function, and whether the code under it is shown.
    pub cfg: Vec<(String, bool)>,
}

/// What can be said without seeing a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    No,
    DependsOnTypes,
    Yes,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct State {
    pub name: String,
    /// The line of the `await` keyword, or of the function's name.
    pub line: usize,
    pub awaits: Option<Awaited>,
    /// In the order in which cancellation drops them. At an await point the first is the future.
    pub held: Vec<Held>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Awaited {
    /// The expression before `.await`, or the macro call.
    pub text: String,
    /// That expression together with its `.await`.
    pub extent: Extent,
    /// What the state waits for: all of that, or of a `select!` its name and the heads of its branches.
    pub parts: Vec<Extent>,
    /// Whether this is a macro call that cannot be opened, of which rustc makes the future.
    pub compiler_made: bool,
}

/// A value in a state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Held {
    /// The name of its field in the expansion, or `self`.
    pub name: String,
    /// Its name, its pattern or its expression in the source, or `future`. What only the expansion
    /// needs has none.
    pub label: Option<String>,
    /// What kind of value it is, if its label is an expression: `temporary`, `iterator` and so on.
    pub noun: Option<&'static str>,
    /// Its declaration, or the expression that makes it.
    pub extent: Extent,
    /// For a value that has no name in the source, the expression that makes it.
    pub text: Option<String>,
    /// At least one.
    pub reasons: Vec<Reason>,
    /// Whether it takes room in this state.
    pub takes_room: Answer,
    pub on_cancel: OnCancel,
    /// How many uses before the state may have borrowed it.
    pub lendings: usize,
    /// Known only from a build.
    pub stored: Option<Stored>,
}

/// How rustc's own future stores a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stored {
    /// Without module paths. It is no Rust if it has a closure or the future of an async fn.
    pub ty: String,
    pub bytes: u64,
}

/// Why a value is held.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It is the future that the state polls.
    Awaited,
    UsedLater,
    /// An expression took its address, or depending on types may have. It is so `surely` if that is
    /// evidently a borrow of the value itself, and is evidently kept across the await point.
    Borrowed {
        by: String,
        line: usize,
        surely: bool,
    },
    /// It is past its last use, and its scope has not ended.
    AwaitingDrop,
}

/// What cancellation does with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnCancel {
    Dropped,
    /// A branch or a method call may have moved it; a drop flag knows.
    DroppedUnlessMoved,
    /// What has not been moved out of it is dropped.
    RestDropped,
    /// It has been moved, or is a reference.
    Nothing,
}

/// A way from one state to the next within a poll.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// Indices into [`Machine::states`].
    pub from: usize,
    pub to: usize,
    /// What holds on the way, in order, such as `total < limit`, `not (done)` or `? fails`.
    /// Of a long list only the end is given, after `…`.
    pub conditions: Vec<String>,
    /// Whether it leads to `Done` because a `?` fails.
    pub is_try: bool,
}

/// A whole function, as the attribute writes it.
#[non_exhaustive]
pub struct Expansion {
    pub tokens: proc_macro2::TokenStream,
    /// The enum of slots. A machine with a `name` has none.
    pub enum_name: Option<String>,
    /// The names of [`Machine::states`].
    pub variants: Vec<String>,
}

/// The name of the macro that stands for a comment among the statements of a [`Variant`].
pub const COMMENT: &str = "__comment";

/// A machine as a tutorial would write it, before it is laid out.
#[non_exhaustive]
pub struct Sketch {
    pub name: String,
    pub generics: syn::Generics,
    pub output: syn::Type,
    /// The name of the parameter of `poll`, and the label of its loop if it needs one.
    pub context: String,
    pub label: Option<String>,
    /// The items that the body declares.
    pub items: Vec<syn::Item>,
    /// Without `Done`.
    pub variants: Vec<Variant>,
    /// The line of what the attribute refuses, where the sketch may be inexact.
    pub refused_at: Option<usize>,
    /// See [`Machine::cfg`].
    pub cfg: Vec<(String, bool)>,
}

/// A variant of the enum, and its arm.
#[non_exhaustive]
pub struct Variant {
    pub name: String,
    /// Its index in [`Machine::states`], unless it never waits.
    pub state: Option<usize>,
    /// The sentences of its comment.
    pub notes: Vec<String>,
    pub fields: Vec<Field>,
    pub poll: Option<Poll>,
    pub body: Vec<syn::Stmt>,
}

#[non_exhaustive]
pub struct Field {
    pub name: String,
    pub ty: syn::Type,
}

/// How an arm polls the future of its await point.
#[non_exhaustive]
pub struct Poll {
    pub line: usize,
    pub statement: proc_macro2::TokenStream,
}
