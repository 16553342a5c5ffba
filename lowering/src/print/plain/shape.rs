//! Makes the arms short, without moving a drop: repeats short joins where they are reached, removes
//! the braces and labels that do nothing, and binds again the values that drop before the arm ends.

use super::contents::Contents;
use super::knowledge::Knowledge;
use super::scopes::Scopes;
use super::steps::{self, Step, bound_by, diverges, each, each_list, first_evaluated, variable};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, take};
use crate::ir::{Arm, Entry};
use crate::passes::split::Splitter;
use quote::ToTokens;
use std::collections::HashSet;
use syn::{Expr, Lifetime};

/// The most steps that are repeated, and the most that the repetitions add.
const SHORT: usize = 4;
const MOST_ADDED: usize = 12;
/// So many characters of an expression count as another step.
const LINE: usize = 160;

pub struct Shaped {
    /// By arm. A join that is repeated where it is reached has none.
    pub arms: Vec<Option<Vec<Step>>>,
    /// The values that an arm declares anew, so that only their type ties them to the rest.
    pub declared_anew: HashSet<VarId>,
    /// The arms and values where a join that is no state needs a value to be there.
    pub rebound: Vec<(usize, VarId)>,
}

struct Shaper<'a> {
    known: &'a Knowledge<'a>,
    contents: &'a Contents,
    declared_anew: HashSet<VarId>,
    rebound: Vec<(usize, VarId)>,
}

pub fn shape(known: &Knowledge, contents: &Contents, arms: Vec<Arm>) -> Shaped {
    let mut scopes = Scopes::new(known, Some(contents));
    let mut shaper = Shaper { known, contents, declared_anew: HashSet::new(), rebound: Vec::new() };
    let mut all = Vec::new();
    for (index, arm) in arms.into_iter().enumerate() {
        scopes.arm = index;
        let mut steps = scopes.list(arm.body);
        shaper.forget_absent(&mut steps);
        shaper.simplify(&mut steps);
        all.push(Some(steps));
    }
    let entries = &known.analysis.entries;
    for join in (0..all.len()).rev().filter(|&arm| matches!(entries[arm], Entry::Join(_))) {
        let is_to_join = |step: &Step| matches!(step, Step::Goto(to, _) if *to == entries[join]);
        let mut body = all[join].take().unwrap_or_default();
        let uses = all.iter_mut().flatten().map(|steps| count(steps, is_to_join)).sum();
        if count(&mut body, is_to_join) > 0 && uses > 0 || !may_repeat(&mut body, uses) {
            all[join] = Some(body);
            continue;
        }
        all.iter_mut().flatten().for_each(|steps| replace(steps, is_to_join, &body));
    }
    for steps in all.iter_mut().flatten() {
        shaper.simplify(steps);
        shaper.rebind(steps, false);
        each_list(steps, &mut |list| shaper.declare_late(list));
    }
    Shaped { arms: all, declared_anew: shaper.declared_anew, rebound: shaper.rebound }
}

fn count(steps: &mut [Step], is_meant: impl Fn(&Step) -> bool) -> usize {
    let mut count = 0;
    each(steps, &mut |step| count += usize::from(is_meant(step)));
    count
}

fn replace(steps: &mut Vec<Step>, is_meant: impl Fn(&Step) -> bool, with: &[Step]) {
    each_list(steps, &mut |list| {
        if let Some(at) = list.iter().position(&is_meant) {
            list.splice(at.., with.iter().cloned());
        }
    });
}

fn may_repeat(steps: &mut [Step], uses: usize) -> bool {
    let mut size = 0;
    each(steps, &mut |step| {
        size += usize::from(!matches!(step, Step::Reopen(..) | Step::Block(_) | Step::Check(_)));
        for expr in step.parts().0 {
            size += expr.to_token_stream().to_string().len() / LINE;
        }
    });
    uses <= 1 || size <= SHORT && size.saturating_sub(1) * (uses - 1) <= MOST_ADDED
}

fn has_items(steps: &[Step]) -> bool {
    steps.iter().any(|step| matches!(step, Step::Item(_)))
}

/// Whether no step `before` a block would see an import of the block without its braces.
fn may_join(before: &[Step], block: &[Step]) -> bool {
    !has_items(block) || before.iter().all(|step| matches!(step, Step::Reopen(..)))
}

/// A block needs no braces if its scope ends together with the one around it.
fn open_last_block(list: &mut Vec<Step>) {
    if let [before @ .., Step::Block(last)] = &mut list[..]
        && last.label.is_none()
        && last.tail.is_none()
        && last.exports.is_empty()
        && may_join(before, &last.steps)
    {
        let steps = std::mem::take(&mut last.steps);
        list.pop();
        list.extend(steps);
    }
}

fn is_jump(expr: &Expr, label: &Lifetime) -> bool {
    matches!(expr, Expr::Break(jump) if jump.label.as_ref() == Some(label))
}

fn is_bare_jump(step: &Step, label: &Lifetime) -> bool {
    matches!(step, Step::Run(expr) if is_jump(expr, label) && matches!(&**expr, Expr::Break(jump) if jump.expr.is_none()))
}

impl Shaper<'_> {
    /// A value that the arm does not get is declared anew if the arm names it, and else left out.
    fn forget_absent(&mut self, steps: &mut Vec<Step>) {
        let (known, mut named) = (self.known, HashSet::new());
        each(steps, &mut |step| named.extend(step.names(known.analysis)));
        let mut passed_on = Vec::new();
        each(steps, &mut |step| {
            if let Step::Goto(to, _) = step {
                passed_on.extend(known.analysis.entries.iter().position(|entry| entry == to));
            }
        });
        // An optional value is passed on also where it is not there.
        named.extend(passed_on.into_iter().flat_map(|arm| self.contents.held(known, arm)));
        each_list(steps, &mut |list| {
            list.retain_mut(|step| {
                if let Step::Reopen(var, arm) = *step
                    && !self.contents.is_held(known, arm, var)
                {
                    self.declared_anew.extend(named.get(&var));
                    *step = Step::Declare(var);
                }
                !matches!(step, Step::Declare(var) if !named.contains(var))
            });
        });
    }

    fn simplify(&self, list: &mut Vec<Step>) {
        let mut rest = std::mem::take(list);
        rest.reverse();
        while let Some(mut step) = rest.pop() {
            step.parts().1.into_iter().for_each(|inner| self.simplify(inner));
            if !matches!(&step, Step::Block(block) if block.tail.is_some()) {
                step.parts().1.into_iter().for_each(open_last_block);
            }
            let ends = step.diverges();
            match step {
                Step::Block(mut block) if let Some(label) = block.label.clone() => {
                    let mut after: Vec<Step> = rest.iter().rev().cloned().collect();
                    if self.jump_directly(&mut block.steps, &label, &mut after) {
                        block.label = None;
                        rest.push(Step::Block(block));
                    } else {
                        list.push(Step::Block(block));
                    }
                    continue;
                }
                Step::Block(mut block) if block.tail.is_none() => {
                    let is_needed = |step: &mut Step| {
                        let mut own = step.binds(self.known.analysis).into_iter();
                        own.any(|var| self.known.is_droppable(var))
                    };
                    if ends && may_join(list, &block.steps)
                        || !has_items(&block.steps) && !block.steps.iter_mut().any(is_needed)
                    {
                        list.append(&mut block.steps);
                    } else {
                        list.push(Step::Block(block));
                    }
                }
                Step::Run(expr) if matches!(&*expr, Expr::Tuple(unit) if unit.elems.is_empty()) => {
                }
                other => list.push(other),
            }
            if ends {
                break;
            }
        }
    }

    /// Puts what follows a labelled block in the place of each jump to its end, if that is short and
    /// the jumps leave the scope of nothing that has a destructor.
    fn jump_directly(&self, body: &mut Vec<Step>, label: &Lifetime, after: &mut [Step]) -> bool {
        let mut all = 0;
        each(body, &mut |step| {
            for expr in step.parts().0 {
                marks::descend(expr, &mut |part| {
                    all += usize::from(is_jump(part, label));
                    true
                });
            }
        });
        if all == 0 {
            return true;
        }
        let uses = all + usize::from(!diverges(body));
        let is_direct =
            self.free_jumps(body, label) == all && diverges(after) && may_repeat(after, uses);
        if is_direct {
            replace(body, |step| is_bare_jump(step, label), after);
        }
        is_direct
    }

    /// Counts the jumps that come before anything with a destructor is in scope.
    fn free_jumps(&self, steps: &mut [Step], label: &Lifetime) -> usize {
        let has_destructor =
            |vars: Vec<VarId>| vars.iter().any(|&var| self.known.is_droppable(var));
        let mut count = 0;
        for step in steps {
            count += usize::from(is_bare_jump(step, label));
            // The temporaries of a scrutinee have names, and so count as variables.
            if let Step::Match { arms, .. } = step {
                for (pat, body) in arms {
                    count += if has_destructor(bound_by(pat)) {
                        0
                    } else {
                        self.free_jumps(body, label)
                    };
                }
            } else {
                count += step
                    .parts()
                    .1
                    .into_iter()
                    .map(|list| self.free_jumps(list, label))
                    .sum::<usize>();
            }
            if matches!(step, Step::Item(_)) || has_destructor(step.binds(self.known.analysis)) {
                break;
            }
        }
        count
    }

    /// The pattern of an arm binds its values in the order in which they drop at its end. Once
    /// `is_late`, a value must be bound again to have its turn.
    fn rebind(&mut self, list: &mut Vec<Step>, mut is_late: bool) {
        let (known, analysis) = (self.known, self.known.analysis);
        let mut rest = std::mem::take(list).into_iter().peekable();
        // Whether a join has begun that is written here, which finds its values in their order.
        let mut current = None;
        while let Some(mut step) = rest.next() {
            if let Step::Reopen(var, arm) = step {
                if current.replace(arm).is_some_and(|before| before != arm) {
                    is_late = false;
                }
                if is_late && known.is_droppable(var) {
                    self.rebound.push((arm, var));
                    list.push(Step::Rebind(var));
                }
                continue;
            }
            if let Step::Resume(output) = step {
                let next = rest.peek_mut().and_then(|next| match next {
                    Step::Block(_) => None,
                    _ => next.parts().0.into_iter().next(),
                });
                let first =
                    next.and_then(|next| variable(first_evaluated(next, analysis), analysis));
                list.extend(
                    (known.is_droppable(output) && first != Some(output))
                        .then_some(Step::Rebind(output)),
                );
                continue;
            }
            let is_scope = matches!(step, Step::Block(_));
            step.parts().1.into_iter().for_each(|inner| self.rebind(inner, is_scope));
            is_late |= matches!(step, Step::Declare(var) if known.is_droppable(var));
            list.push(step);
        }
    }

    /// `let value; ..; value = a();` as `..; let value = a();`, where that changes no order.
    fn declare_late(&self, list: &mut Vec<Step>) {
        let analysis = self.known.analysis;
        for index in (0..list.len()).rev() {
            let Step::Declare(var) = list[index] else { continue };
            let stops = |step: &mut Step| {
                let mut names = false;
                each(std::slice::from_mut(step), &mut |inner| {
                    names |=
                        matches!(inner, Step::Goto(..)) || inner.names(analysis).contains(&var);
                });
                let mut own = step.binds(analysis).into_iter();
                names || self.known.is_droppable(var) && own.any(|var| self.known.is_droppable(var))
            };
            let Some(next) = list[index + 1..].iter_mut().position(stops) else { continue };
            let step = &mut list[index + 1 + next];
            if let Step::Run(expr) = step
                && let Expr::Assign(fill) = &mut **expr
                && variable(&fill.left, analysis) == Some(var)
                && !steps::variables_in(&mut fill.right, analysis).contains(&var)
                && analysis.body.vars[var].kind != crate::ir::body::Kind::Named
                // A `let` leaks its value if the destructor of one of its temporaries panics.
                && !(self.known.is_droppable(var) && Splitter::may_make_temporaries(&mut fill.right))
            {
                let name = marks::Mark::Var(var).ident(analysis.body.vars[var].origin);
                let (pat, value) =
                    (Box::new(marks::binding(name)), Box::new(take(&mut fill.right)));
                *step = Step::Let { pat, value, otherwise: None };
                list.remove(index);
            }
        }
    }
}
