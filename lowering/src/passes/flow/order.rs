//! Builds the graph of operands whose order is not known: the arguments of a macro, and the two sides
//! of `+=`, which run from the right only for primitive types.

use super::walk::Walker;
use super::{Event, How};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark};
use crate::ir::places;
use proc_macro2::Span;
use std::ops::Range;
use syn::Expr;
use syn::spanned::Spanned;

/// Such operands, while they are walked.
pub struct Unordered {
    /// How many targets lie outside them.
    pub outside: usize,
    /// The jumps from them to one of those.
    pub jumps: Vec<usize>,
}

impl Walker<'_, '_> {
    /// `walk` returns the uses in each operand. Any of them may come before a jump in another.
    pub(super) fn in_any_order(
        &mut self,
        may_repeat: bool,
        walk: impl FnOnce(&mut Self) -> Vec<Range<usize>>,
    ) {
        let first_node = self.node(Event::Nothing);
        let (start, first) = (self.reach.clone(), self.flow.sites.len());
        self.unordered.push(Unordered { outside: self.targets.len(), jumps: Vec::new() });
        let operands = walk(self);
        self.flow.unordered_nodes.push(first_node..self.flow.nodes.len());
        self.flow.unordered.push((operands, may_repeat));
        for jump in self.unordered.pop().into_iter().flat_map(|ended| ended.jumps) {
            let end = std::mem::replace(&mut self.reach, start.clone());
            self.node(Event::Unlikely);
            self.node(Event::AnyOf(first..self.flow.sites.len()));
            self.lead_to(jump);
            self.reach = end;
        }
    }

    /// Before a jump to the target with this number.
    pub(super) fn note_jump(&mut self, target: usize) {
        if self.unordered.iter().any(|operands| target < operands.outside) {
            let jump = self.node(Event::Nothing);
            let left = self.unordered.iter_mut().filter(|operands| target < operands.outside);
            left.for_each(|operands| operands.jumps.push(jump));
        }
    }

    pub(super) fn compound(&mut self, e: &mut syn::ExprBinary, by: (Span, bool)) {
        let (mut target, mut sides) = (None, Vec::new());
        // A side that passes a variable on is walked last, so that the other's use does not make that a copy.
        let (passed, used) = (arguments(&mut e.left), arguments(&mut e.right));
        let is_passed = |part: &Expr| matches!(Mark::of(part), Some(Mark::Var(var)) if passed.contains(&var) && !used.contains(&var));
        let is_left_last = marks::any(|finder| finder.visit_expr_mut(&mut e.right), is_passed);
        // A left side that goes first is found before the right side can assign to its variable.
        if let Some(Mark::Var(var)) = Mark::of(places::root(&mut e.left)) {
            self.find(Some(var));
        }
        self.in_any_order(false, |this| {
            let (start, mut ends) = (this.reach.clone(), true);
            for is_left in [!is_left_last, is_left_last] {
                // A side that never ends may still come second.
                if this.reach.is_empty() {
                    (this.reach, ends) = (start.clone(), false);
                }
                let first = this.flow.sites.len();
                match is_left {
                    true => target = this.enter(&mut e.left),
                    false => this.value(&mut e.right),
                }
                sides.push(first..this.flow.sites.len());
            }
            this.reach.retain(|_| ends);
            sides.clone()
        });
        let [first, second] = [0, 1].map(|side| {
            let held =
                self.flow.sites[sides[side].clone()].iter().filter(|site| site.node.is_some());
            Vec::from_iter(held.map(|site| (site.var, site.how == How::Assign)))
        });
        let assigns = |one: &[(VarId, bool)], other: &[(VarId, bool)]| {
            one.iter().any(|&(var, assigns)| assigns && other.iter().any(|used| used.0 == var))
        };
        if assigns(&first, &second) || assigns(&second, &first) {
            let message = "#[explicit_fsm] cannot let one side of this operator assign to a variable that the other uses: bind the right side with `let` first";
            self.body.refuse(e.op.span(), message);
        }
        self.by = by;
        let site = self.touch(&mut e.left, target, How::Look);
        site.into_iter().for_each(|site| self.flow.sites[site].is_changed = true);
    }
}

/// The variables that an expression gives to calls as they are.
fn arguments(expr: &mut Expr) -> Vec<VarId> {
    let mut found = Vec::new();
    marks::descend(expr, &mut |part| {
        if let Expr::Call(syn::ExprCall { args, .. })
        | Expr::MethodCall(syn::ExprMethodCall { args, .. }) = part
        {
            found.extend(args.iter().filter_map(|argument| match Mark::of(argument) {
                Some(Mark::Var(var)) => Some(var),
                _ => None,
            }));
        }
        true
    });
    found
}
