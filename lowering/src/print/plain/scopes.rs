//! Turns statements into steps. Where the passes end the scope of temporaries, the steps have a
//! `drop` if it is sure that there is a value to drop, and otherwise a block, so that rustc decides.
//!
//! ```text
//! temp = a(); let n = f(&temp); end temp   =>   let n = { temp = a(); let n = f(&temp); n };
//! ```

use super::contents::{Contents, EMPTY, WHOLE};
use super::knowledge::Knowledge;
use super::steps::{Block, Step, diverges};
use crate::ir::body::Kind;
use crate::ir::ids::VarId;
use crate::ir::marks;
use crate::ir::{Dest, FlowNode, Stmt};
use crate::passes::ends::Ends;
use crate::passes::split::Splitter;
use proc_macro2::Span;
use syn::{Expr, parse_quote};

pub struct Scopes<'a> {
    known: &'a Knowledge<'a>,
    /// `None` for a probe, which is written before anything is known.
    contents: Option<&'a Contents>,
    pub arm: usize,
}

/// The statement that gives a value to its destination.
pub fn delivery(dest: Dest, value: Expr) -> Expr {
    match dest {
        _ if marks::diverges(&value) => value,
        Dest::Var(var) => marks::assign(marks::Mark::Var(var).expr(Span::call_site()), value),
        Dest::Return => {
            let (attrs, return_token) = (Vec::new(), Default::default());
            Expr::Return(syn::ExprReturn { attrs, return_token, expr: Some(Box::new(value)) })
        }
        Dest::Unit | Dest::Discard => value,
    }
}

/// Whether a pattern is a `()` that is only there for inference.
fn is_made_up_unit(pat: &syn::Pat) -> bool {
    matches!(pat, syn::Pat::Tuple(unit) if unit.elems.is_empty() && unit.paren_token.span.join().byte_range().is_empty())
}

impl<'a> Scopes<'a> {
    pub fn new(known: &'a Knowledge<'a>, contents: Option<&'a Contents>) -> Self {
        Self { known, contents, arm: 0 }
    }

    pub fn list(&mut self, stmts: Vec<Stmt>) -> Vec<Step> {
        let mut out = Vec::new();
        stmts.into_iter().for_each(|stmt| self.statement(stmt, &mut out));
        out
    }

    fn statement(&mut self, stmt: Stmt, out: &mut Vec<Step>) {
        let step = match stmt {
            Stmt::Declare(var) | Stmt::Reopen(var) if !self.known.is_tracked(var) => return,
            Stmt::Declare(var) => Step::Declare(var),
            Stmt::Reopen(var) => Step::Reopen(var, self.arm),
            Stmt::Resume(point) => Step::Resume(self.known.analysis.body.points[point].output),
            Stmt::Let { pat, value, otherwise: None }
                if !self.checks_types() && is_made_up_unit(&pat) =>
            {
                Step::Run(value)
            }
            Stmt::Let { pat, value, otherwise } => {
                Step::Let { pat, value, otherwise: otherwise.map(|list| self.list(list)) }
            }
            Stmt::Run(expr) => Step::Run(expr),
            Stmt::Use(item) => Step::Item(item),
            Stmt::TypeOnly(expr) => Step::Check(expr),
            // A constant with a destructor cannot be borrowed in a constant.
            Stmt::Promoted(path) => Step::Check(parse_quote!(const { let _ = &#path; })),
            Stmt::Pin(_) | Stmt::Unshow(_) => return,
            Stmt::End(vars, node) => return self.end(&vars, node, out),
            Stmt::Block(span, body) => self.block(span, body),
            Stmt::Tail(Dest::Unit, Some(value))
                if self.checks_types() && !marks::diverges(&value) =>
            {
                Step::Let { pat: Box::new(parse_quote!(())), value, otherwise: None }
            }
            // A block that ends in `return x;` has any type.
            Stmt::Tail(_, None) if diverges(out) => return,
            Stmt::Tail(dest, value) => {
                Step::Run(Box::new(delivery(dest, value.map_or(marks::tuple([]), |value| *value))))
            }
            Stmt::If { condition, then, otherwise } => {
                Step::If { condition, then: self.list(then), otherwise: self.list(otherwise) }
            }
            Stmt::Match { scrutinee, arms } => {
                let arms = arms.into_iter().map(|arm| (arm.pat, self.list(arm.body)));
                Step::Match { scrutinee, arms: arms.collect() }
            }
            Stmt::Labelled(label, body) => {
                let (label, steps) = (Some(label), self.list(body));
                Step::Block(Box::new(Block { label, steps, ..Block::default() }))
            }
            Stmt::Loop { exit, again, body, .. } => {
                Step::Loop { exit, again, body: self.list(body) }
            }
            Stmt::Await(point, future) => Step::Await(point, future),
            Stmt::Goto(entry, _) => match out.pop_if(|last| matches!(last, Step::Await(..))) {
                Some(Step::Await(_, future)) => Step::Goto(entry, Some(future)),
                _ => Step::Goto(entry, None),
            },
            Stmt::Unreachable => Step::Unreachable,
        };
        out.push(step);
    }

    /// Whether rustc is yet to infer the types, which `eject` has asked it for.
    fn checks_types(&self) -> bool {
        self.contents.is_none() || self.known.facts.is_none()
    }

    fn block(&mut self, braces: Span, mut body: Vec<Stmt>) -> Step {
        let analysis = self.known.analysis;
        let keeps_temporaries = |last: &mut Stmt| match last {
            Stmt::Tail(_, Some(value)) => {
                !Ends::at(braces).drop_early(&analysis.body)
                    && Splitter::may_make_temporaries(value)
            }
            _ => false,
        };
        let tail = body.pop_if(keeps_temporaries);
        let mut steps = self.list(body);
        let mut own = steps.iter_mut().flat_map(|step| step.binds(analysis));
        let has_own = self.contents.is_none() || own.any(|var| self.known.is_droppable(var));
        match tail {
            Some(Stmt::Tail(dest, Some(value))) if has_own => {
                let tail = Some((dest, *value, braces));
                return Step::Block(Box::new(Block { steps, tail, ..Block::default() }));
            }
            Some(tail) => self.statement(tail, &mut steps),
            None => {}
        }
        Step::block(steps)
    }

    fn end(&mut self, vars: &[VarId], node: FlowNode, out: &mut Vec<Step>) {
        let (known, analysis) = (self.known, self.known.analysis);
        let mut left = vars.to_vec();
        let mut is_sure = false;
        if let Some(contents) = self.contents {
            let node = node.get();
            left.retain(|&var| known.is_droppable(var) && contents.at(node, var) & !EMPTY != 0);
            is_sure =
                known.facts.is_some() && left.iter().all(|&var| contents.at(node, var) == WHOLE);
        } else {
            left.retain(|&var| {
                analysis.body.vars[var].kind == Kind::Temporary || known.is_tracked(var)
            });
        }
        let mut bound: Vec<_> = out.iter_mut().map(|step| step.binds(analysis)).collect();
        let start = bound.iter().position(|own| own.iter().any(|var| left.contains(var)));
        let start = start.unwrap_or(out.len());
        let inside = bound.split_off(start).concat();
        let stays_outside = |step: &Step| match step {
            Step::Declare(var) | Step::Reopen(var, _) => !vars.contains(var),
            _ => false,
        };
        let is_block = !is_sure && !out[start..].iter().any(stays_outside);
        if is_block && start < out.len() {
            let exports = inside.iter().copied().filter(|var| !vars.contains(var)).collect();
            let steps = out.split_off(start);
            out.push(Step::Block(Box::new(Block { steps, exports, ..Block::default() })));
            left.retain(|var| !inside.contains(var));
        }
        // To a probe, a temporary that lives too long can only add errors.
        out.extend(left.into_iter().rev().map(Step::Drop).filter(|_| self.contents.is_some()));
    }
}
