//! The state graph: the states, the values that each holds, and the user's statements between them.
//!
//! It is made from the results of the passes, and names nothing of the runtime. The sketch, the
//! tables and the diagrams are printed from it.

pub mod code;
pub mod text;

use crate::ir::ids::{StateId, Table, VarId};
use crate::ir::model::{Edge, OnCancel, Reason};
use proc_macro2::Span;
use syn::{Item, Macro, Stmt, Type};

#[derive(Clone)]
pub struct Graph {
    /// `Start`, the await points in source order, and then the joins.
    pub states: Table<StateId, State>,
    /// Between `Start`, the await points and `Done`, which is numbered after the last await point.
    pub edges: Vec<Edge>,
    pub values: Table<VarId, Value>,
    /// The macro calls, with a hole for each expression in their input.
    pub macros: Vec<Macro>,
    /// The items that the body declares.
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub struct State {
    pub name: String,
    /// Its place among the states, in the order in which their code stands in the source.
    pub position: usize,
    /// `None` for `Start`, and for a join: a place where paths meet and nothing waits.
    pub awaits: Option<Await>,
    /// In the order in which cancellation drops them. At an await point the first is the future.
    pub held: Vec<Held>,
    /// What runs from here up to the next states, in the notation of [`code`].
    pub body: Vec<Stmt>,
}

#[derive(Clone)]
pub struct Await {
    /// The `await` keyword, or the name of the macro.
    pub keyword: Span,
    /// The expression with its `.await`, or the macro call.
    pub whole: Span,
    /// All of that, or of a `select!` its name and the heads of its branches.
    pub parts: Vec<Span>,
    /// Whether it is a macro call that cannot be opened.
    pub is_macro: bool,
    pub output: VarId,
}

#[derive(Clone)]
pub struct Value {
    /// The user's name for it, or else a plain word.
    pub name: String,
    pub origin: Origin,
    /// Its declaration, or the expression that makes it.
    pub span: Span,
    pub mutable: bool,
    pub is_reference: bool,
    /// Whether it counts the alternatives of a pattern whose guard awaits.
    pub is_counter: bool,
    pub ty: Option<Type>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Origin {
    Variable,
    /// An argument that a pattern takes apart.
    Argument,
    Future,
    /// The output of an await point, or another value that is made ahead and used once.
    Operand,
    /// The output of a `select!`, which tells the branch that won. These are their heads.
    Winner(Vec<String>),
    /// A temporary that is borrowed, or is used in a later state.
    Temporary,
    /// A temporary that stays inside its expression, such as the receiver of a method.
    Implicit,
    /// The iterator of a `for` loop.
    Iterator,
    /// What `pin!` has pinned.
    Pinned,
    /// It stands for nothing in the source.
    Bookkeeping,
}

/// A value in a state.
#[derive(Clone)]
pub struct Held {
    pub value: VarId,
    /// None, if it has been moved away.
    pub reasons: Vec<Reason>,
    pub on_cancel: OnCancel,
    /// Whether anything may point at it.
    pub may_be_borrowed: bool,
    /// How many uses before the state may have borrowed it.
    pub lendings: usize,
    /// The borrows of it that are written in the source, and that another held value may keep.
    pub loans: Vec<Loan>,
}

#[derive(Clone, Copy)]
pub struct Loan {
    pub holder: VarId,
    /// The expression that borrows.
    pub by: Span,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// The borrow lies somewhere in the expression that makes the holder.
    Mentioned,
    /// The holder is, or was given, the borrow. That may lead through a `Deref` to the heap.
    Kept,
    /// The holder has the address of the value itself.
    Address,
}

impl Graph {
    /// `Start` and the await points.
    pub fn waiting(&self) -> &[State] {
        &(*self.states)[..=self.states.iter().filter(|state| state.awaits.is_some()).count()]
    }
}

impl Value {
    /// Whether the source has a name or a pattern for it.
    pub fn is_declared(&self) -> bool {
        matches!(self.origin, Origin::Variable | Origin::Argument)
    }
}

impl Held {
    /// Whether it has been moved on every path, and nothing evidently points at what is left.
    pub fn is_gone(&self) -> bool {
        self.reasons.is_empty()
    }
}
