//! The statements of the plain form. They are those of the passes, with no end of a scope but a
//! closing brace or a `drop`.

use crate::ir::ids::{PointId, VarId};
use crate::ir::marks::{self, Mark};
use crate::ir::patterns::{bindings, guarded};
use crate::ir::places::{self, Usage, operands};
use crate::ir::{Dest, Entry};
use crate::passes::Analysis;
use proc_macro2::Span;
use syn::{Expr, Lifetime, Pat};

#[derive(Clone)]
pub enum Step {
    Declare(VarId),
    /// The place in the order of dropping of a value that this arm may get. Shaping removes it.
    Reopen(VarId, usize),
    /// The same, for the output of the future that the arm polls.
    Resume(VarId),
    /// `let value = value;`, so that it drops at the end of this block.
    Rebind(VarId),
    Let {
        pat: Box<Pat>,
        value: Box<Expr>,
        otherwise: Option<Vec<Step>>,
    },
    Run(Box<Expr>),
    Item(Box<syn::Item>),
    /// Code that is type-checked and never run.
    Check(Box<Expr>),
    Drop(VarId),
    Block(Box<Block>),
    If {
        condition: Box<Expr>,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    Match {
        scrutinee: Box<Expr>,
        arms: Vec<(Pat, Vec<Step>)>,
    },
    /// Only a probe has these two, since it is not cut.
    Loop {
        exit: Lifetime,
        again: Lifetime,
        body: Vec<Step>,
    },
    Await(PointId, Box<Expr>),
    /// The next state, and the future that it awaits.
    Goto(Entry, Option<Box<Expr>>),
    Unreachable,
}

#[derive(Clone, Default)]
pub struct Block {
    pub label: Option<Lifetime>,
    pub steps: Vec<Step>,
    /// A value whose temporaries outlive the block, as they do before edition 2024, and the braces.
    pub tail: Option<(Dest, Expr, Span)>,
    /// The variables that are bound inside, and outlive it.
    pub exports: Vec<VarId>,
}

impl Step {
    pub fn block(steps: Vec<Step>) -> Self {
        Self::Block(Box::new(Block { steps, ..Block::default() }))
    }

    /// The expressions directly in the step, and the lists of steps in it.
    pub fn parts(&mut self) -> (Vec<&mut Expr>, Vec<&mut Vec<Step>>) {
        match self {
            Self::Let { value, otherwise, .. } => (vec![value], otherwise.iter_mut().collect()),
            Self::Run(expr) | Self::Check(expr) | Self::Await(_, expr) => (vec![expr], Vec::new()),
            Self::Goto(_, Some(expr)) => (vec![expr], Vec::new()),
            Self::Block(block) => {
                (block.tail.iter_mut().map(|(_, expr, _)| expr).collect(), vec![&mut block.steps])
            }
            Self::Loop { body, .. } => (Vec::new(), vec![body]),
            Self::If { condition, then, otherwise } => (vec![condition], vec![then, otherwise]),
            Self::Match { scrutinee, arms } => {
                let (guards, bodies): (Vec<_>, Vec<_>) =
                    arms.iter_mut().map(|(pat, body)| (guarded(pat).1, body)).unzip();
                (
                    [&mut **scrutinee].into_iter().chain(guards.into_iter().flatten()).collect(),
                    bodies,
                )
            }
            _ => (Vec::new(), Vec::new()),
        }
    }

    /// The variables that are in scope after the step and were not before it.
    pub fn binds(&mut self, analysis: &Analysis) -> Vec<VarId> {
        match self {
            Self::Declare(var) | Self::Reopen(var, _) | Self::Resume(var) | Self::Rebind(var) => {
                vec![*var]
            }
            Self::Let { pat, .. } => bound_by(pat),
            Self::Block(block) => block.exports.clone(),
            Self::Await(point, _) => vec![analysis.body.points[*point].output],
            _ => Vec::new(),
        }
    }

    /// The variables that the step itself names, apart from those that a next state holds.
    pub fn names(&mut self, analysis: &Analysis) -> Vec<VarId> {
        let mut found = match self {
            Self::Rebind(var) | Self::Drop(var) => vec![*var],
            Self::Block(block) if let Some((Dest::Var(var), ..)) = block.tail => vec![var],
            _ => Vec::new(),
        };
        self.parts().0.into_iter().for_each(|expr| found.extend(variables_in(expr, analysis)));
        found
    }

    /// Whether control evidently never gets past the step.
    pub fn diverges(&self) -> bool {
        match self {
            Self::Goto(..) | Self::Unreachable => true,
            Self::Run(expr) => marks::diverges(expr),
            Self::Block(block) => {
                let returns = matches!(block.tail, Some((Dest::Return, ..)));
                block.label.is_none() && (returns || diverges(&block.steps))
            }
            Self::If { then, otherwise, .. } => diverges(then) && diverges(otherwise),
            Self::Match { arms, .. } => arms.iter().all(|(_, body)| diverges(body)),
            _ => false,
        }
    }
}

pub fn diverges(steps: &[Step]) -> bool {
    steps.iter().any(Step::diverges)
}

pub fn bound_by(pat: &mut Pat) -> Vec<VarId> {
    bindings(guarded(pat).0).into_iter().map(|binding| binding.var).collect()
}

/// Calls `visit` on each step, outer ones first.
pub fn each(steps: &mut [Step], visit: &mut impl FnMut(&mut Step)) {
    for step in steps {
        visit(step);
        step.parts().1.into_iter().for_each(|list| each(list, visit));
    }
}

/// Calls `visit` on each list, inner ones first.
pub fn each_list(steps: &mut Vec<Step>, visit: &mut impl FnMut(&mut Vec<Step>)) {
    for step in steps.iter_mut() {
        step.parts().1.into_iter().for_each(|list| each_list(list, visit));
    }
    visit(steps);
}

/// The variable that a mark names.
pub fn variable(expr: &Expr, analysis: &Analysis) -> Option<VarId> {
    match Mark::of(expr)? {
        Mark::Var(var) | Mark::Operand(var) => Some(var),
        Mark::Site(site) | Mark::OperandSite(site) => Some(analysis.flow.sites[site].var),
        _ => None,
    }
}

pub fn variables_in(expr: &mut Expr, analysis: &Analysis) -> Vec<VarId> {
    let mut found = Vec::new();
    marks::descend(expr, &mut |part| {
        found.extend(variable(part, analysis));
        true
    });
    found
}

/// The part of an expression that is evaluated before anything else that could be noticed.
pub fn first_evaluated<'e>(expr: &'e mut Expr, analysis: &Analysis) -> &'e mut Expr {
    let is_quiet = |operand: &mut Expr, usage: Usage| match operand {
        Expr::Lit(_) => true,
        Expr::Reference(e) => matches!(Mark::of(&e.expr), Some(Mark::Site(_))),
        _ => usage == Usage::Brief && matches!(Mark::of(operand), Some(Mark::Site(_))),
    };
    if matches!(Mark::of(expr), Some(Mark::Macro(_) | Mark::Temp)) {
        return expr;
    }
    if places::base(expr).is_some() {
        return first_evaluated(places::root(expr), analysis);
    }
    let mut all = operands(expr, &analysis.body).into_iter();
    match (all.position(|(operand, usage)| !is_quiet(operand, usage)), expr) {
        (Some(first), expr) => {
            first_evaluated(operands(expr, &analysis.body).swap_remove(first).0, analysis)
        }
        (None, Expr::Match(e)) => first_evaluated(&mut e.expr, analysis),
        (None, other) => other,
    }
}
