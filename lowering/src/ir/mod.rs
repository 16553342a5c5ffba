//! A body in which every await is a statement of its own.
//!
//! The expressions in it hold no await point. Each list of statements is a scope.

pub mod body;
#[cfg(feature = "views")]
pub mod graph;
pub mod ids;
pub mod marks;
#[cfg(feature = "views")]
pub mod model;
pub mod parts;
pub mod patterns;
pub mod places;

use crate::ir::ids::{JoinId, PointId, VarId};
use proc_macro2::Span;
use syn::{Expr, Lifetime, Pat};

/// Where the value of an expression goes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Dest {
    Discard,
    /// Nowhere, and its type is `()`.
    Unit,
    Var(VarId),
    Return,
}

impl Dest {
    pub fn is_unused(self) -> bool {
        matches!(self, Self::Discard | Self::Unit)
    }
}

#[derive(Clone)]
pub enum Stmt {
    /// Brings a variable into scope, without a value.
    Declare(VarId),
    Let {
        pat: Box<Pat>,
        value: Box<Expr>,
        otherwise: Option<Vec<Stmt>>,
    },
    Run(Box<Expr>),
    /// A `use`, which is repeated wherever its block goes on.
    Use(Box<syn::Item>),
    /// Code that is type-checked and never run.
    TypeOnly(Box<Expr>),
    /// Checks that a path which is borrowed across an await point names no temporary with a destructor.
    Promoted(Box<Expr>),
    /// Takes back the name of a held value, which was bound for a format string.
    Unshow(VarId),
    /// Counts as a borrow, so that the variable stays in its slot from here on.
    Pin(VarId),
    /// Ends the scope of temporaries and operands, last first.
    End(Vec<VarId>, FlowNode),
    /// A block with the user's braces, which decide when the temporaries of its `Tail` drop.
    Block(Span, Vec<Stmt>),
    /// The value of the enclosing `Block`. It comes last.
    Tail(Dest, Option<Box<Expr>>),
    If {
        condition: Box<Expr>,
        then: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    Match {
        scrutinee: Box<Expr>,
        arms: Vec<MatchArm>,
    },
    Labelled(Lifetime, Vec<Stmt>),
    /// `break exit` leaves it, and `break again` goes round. Cutting removes it.
    Loop {
        keyword: &'static str,
        exit: Lifetime,
        again: Lifetime,
        body: Vec<Stmt>,
    },
    /// Makes the future of an await point.
    Await(PointId, Box<Expr>),
    /// Cutting adds the rest. This brings back into scope what was there when the last arm ended.
    Reopen(VarId),
    /// The future of an await point is ready.
    Resume(PointId),
    Goto(Entry, FlowNode),
    Unreachable,
}

/// Where a statement stands in the flow graph. Flow analysis fills it in.
#[derive(Clone, Copy, Default)]
pub struct FlowNode(pub Option<usize>);

impl FlowNode {
    pub fn get(self) -> usize {
        self.0.expect("flow analysis has seen the statement")
    }
}

#[derive(Clone)]
pub struct MatchArm {
    /// With its guard.
    pub pat: Pat,
    pub body: Vec<Stmt>,
}

/// Where an arm of the generated `match` starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Entry {
    Start,
    Point(PointId),
    Join(JoinId),
}

/// One arm of the generated `match`.
pub struct Arm {
    pub entry: Entry,
    pub body: Vec<Stmt>,
}

/// A place where paths through the body meet.
pub struct Join {
    pub name: String,
    pub starts_loop: bool,
    /// Whether it starts code that nothing leads to, in which a variable needs no value.
    pub is_dead: bool,
}

impl Stmt {
    pub fn run(expr: Expr) -> Self {
        Self::Run(Box::new(expr))
    }

    pub fn goto(entry: Entry) -> Self {
        Self::Goto(entry, FlowNode::default())
    }

    pub fn awaits(&mut self) -> bool {
        matches!(self, Self::Await(..)) || self.parts().1.into_iter().flatten().any(Self::awaits)
    }

    pub fn may_declare_item(&self, body: &body::Body) -> bool {
        matches!(self, Self::Run(expr) | Self::Tail(_, Some(expr)) if body.may_declare_item(expr))
    }

    /// The expression directly in the statement, and the lists of statements in it.
    pub fn parts(&mut self) -> (Vec<&mut Expr>, Vec<&mut Vec<Stmt>>) {
        match self {
            Self::Let { value, otherwise, .. } => (vec![value], otherwise.iter_mut().collect()),
            Self::Run(expr) | Self::Await(_, expr) | Self::Tail(_, Some(expr)) => {
                (vec![expr], Vec::new())
            }
            Self::Block(_, body) | Self::Labelled(_, body) | Self::Loop { body, .. } => {
                (Vec::new(), vec![body])
            }
            Self::If { condition, then, otherwise } => (vec![condition], vec![then, otherwise]),
            Self::Match { scrutinee, arms } => {
                let (guards, bodies): (Vec<_>, Vec<_>) = arms
                    .iter_mut()
                    .map(|arm| (crate::ir::patterns::guarded(&mut arm.pat).1, &mut arm.body))
                    .unzip();
                (
                    std::iter::once(&mut **scrutinee).chain(guards.into_iter().flatten()).collect(),
                    bodies,
                )
            }
            _ => (Vec::new(), Vec::new()),
        }
    }
}
