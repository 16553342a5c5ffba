//! Decides which variables get a slot, and in which arms they are ordinary variables all the same.
//!
//! A variable lies in its slot from its birth, so its address never changes. An arm moves it out
//! only if nothing has seen that address and no later arm needs it.

use crate::ir::Entry;
use crate::ir::body::{Body, Kind, MacroCall, MacroKind};
use crate::ir::ids::{Table, VarId};
use crate::passes::flow::{Exit, Fact, Flow, How, Site};
use crate::syntax::flips;
use std::collections::HashSet;

/// Where a variable is during an arm.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Home {
    /// The arm has nothing to do with it.
    Absent,
    /// It is an ordinary variable, which rustc moves and drops.
    Stack,
    Slot,
}

/// What decides whether a value keeps its room after its last use.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Lingers {
    Always,
    IfCopied,
    UnlessCopy,
    UnlessPrimitive,
    /// If the call at this use borrows it.
    IfBorrowedAt(usize),
    /// Unless each of its [`last_calls`] moves it.
    UnlessCallsMove,
}

pub struct Slot {
    pub var: VarId,
    pub flag: Option<usize>,
    pub lingers: Lingers,
}

pub struct Storage {
    /// The parameters come first.
    pub slots: Vec<Slot>,
    slot_of: Table<VarId, Option<usize>>,
    mentioned: HashSet<(usize, VarId)>,
    released: HashSet<(usize, VarId)>,
    /// The parts of values have the first drop flags, and whole values the rest.
    pub flags: usize,
}

/// Whether a variable needs its room when control reaches a node.
pub fn present(var: VarId, node: usize, flow: &Flow, body: &Body) -> bool {
    flow.live(var, node)
        || flow.may(Fact::Borrowed, var, node)
        || flow.may(Fact::Full, var, node) && body.vars[var].reference.is_none()
}

/// The variables that an exit leaves in their slots, oldest first.
pub fn kept(exit: &Exit, flow: &Flow, body: &Body) -> Vec<VarId> {
    let is_kept = |&var: &VarId| {
        flips::decide_for(
            flips::Kind::DropList,
            || (var, exit.node),
            present(var, exit.node, flow, body),
        )
    };
    exit.scope.iter().copied().filter(is_kept).collect()
}

/// The variables that the future of a macro call drops if it does not finish, newest first. They drop
/// after what the macro awaits and before its temporaries, both of which lie in that future.
pub fn stood_in(future: VarId, flow: &Flow, body: &Body) -> Vec<VarId> {
    let is_its = |call: &MacroCall| call.child.is_some_and(|child| child.0 == future);
    if !body.macros.iter().any(|call| call.kind == MacroKind::Unknown && is_its(call)) {
        return Vec::new();
    }
    let waits = |exit: &&Exit| matches!(exit.to, Entry::Point(point) if body.points[point].future == future);
    let Some(exit) = flow.exits.iter().find(waits) else { return Vec::new() };
    let later = exit.scope.iter().copied().rev().take_while(|&var| var != future);
    later
        .filter(|&var| flow.may(Fact::Full, var, exit.node) && body.vars[var].reference.is_none())
        .collect()
}

impl Storage {
    pub fn of(flow: &Flow, parameters: &[VarId], body: &Body) -> Self {
        let uses =
            flow.sites.iter().filter(|site| site.node.is_some()).map(|site| (site.arm, site.var));
        let mentioned: HashSet<(usize, VarId)> = uses.chain(flow.births.iter().copied()).collect();
        let mut forced: HashSet<(usize, VarId)> = flow.forced.iter().copied().collect();
        forced.extend(
            flow.exits
                .iter()
                .flat_map(|exit| kept(exit, flow, body).into_iter().map(|var| (exit.arm, var))),
        );
        forced.extend(
            flow.ends
                .iter()
                .filter(|&&(_, node, var)| {
                    body.vars[var].kind == Kind::Temporary && flow.may(Fact::Full, var, node)
                })
                .map(|&(arm, _, var)| (arm, var)),
        );
        // A `move` closure that takes some fields leaves the others to the end of the scope.
        for site in flow
            .captures
            .iter()
            .flatten()
            .filter(|capture| capture.by_field)
            .filter_map(|capture| capture.taken)
        {
            let (arm, var) = (flow.sites[site].arm, flow.sites[site].var);
            forced.extend(flow.leaves_in_scope(arm, var).then_some((arm, var)));
        }
        // A bound receiver lies in its slot, and so cannot store a borrow of the stack. A variable that
        // is put to other uses afterwards is better off there.
        for &site in &flow.lent_to_bound {
            let Site { arm, var, .. } = flow.sites[site];
            let mut later =
                flow.sites[site + 1..].iter().filter(|it| (it.arm, it.var) == (arm, var));
            let only_reads = |it: &Site| {
                !it.in_macro && (it.is_shared || matches!(it.how, How::Read | How::Look))
            };
            forced.extend(later.all(only_reads).then_some((arm, var)));
        }
        let mut this = Self {
            slots: Vec::new(),
            slot_of: Table::default(),
            mentioned,
            released: HashSet::new(),
            flags: 0,
        };
        loop {
            this.assign(&forced, flow, parameters, body);
            let probed = |site: usize| matches!(&flow.sites[site], site if site.last && site.how == How::Call && this.home(site.arm, site.var) == Home::Slot);
            let before = forced.len();
            forced.extend(
                flow.forced_with
                    .iter()
                    .filter(|&&(site, _)| probed(site))
                    .map(|&(site, var)| (flow.sites[site].arm, var)),
            );
            // `by_name!` hides from rustc whether a borrow of a variable outlasts the step.
            for &(site, var) in &flow.named_with {
                let Site { arm, var: named, .. } = flow.sites[site];
                if this.home(arm, named) == Home::Slot && flow.leaves_in_scope(arm, var) {
                    forced.insert((arm, var));
                }
            }
            if forced.len() == before {
                return this;
            }
        }
    }

    fn assign(
        &mut self,
        forced: &HashSet<(usize, VarId)>,
        flow: &Flow,
        parameters: &[VarId],
        body: &Body,
    ) {
        let mut arms = body.vars.map(|_| 0);
        self.mentioned.iter().for_each(|&(_, var)| arms[var] += 1);
        forced.iter().for_each(|&(_, var)| arms[var] += 2);
        let mut unsure: HashSet<VarId> = flow
            .sites
            .iter()
            .filter(|site| site.in_child && (site.last || site.how == How::Assign))
            .map(|site| site.var)
            .collect();
        let macro_points = body.points.iter().filter(|point| point.mailbox.is_some());
        unsure.extend(macro_points.flat_map(|point| stood_in(point.future, flow, body)));
        for (node, reopened) in &flow.entries {
            unsure.extend(reopened.iter().filter(|&&var| {
                flow.may(Fact::Full, var, *node) && flow.may(Fact::Empty, var, *node)
            }));
        }
        (self.slots, self.slot_of, self.flags) =
            (Vec::new(), body.vars.map(|_| None), flow.part_flags());
        for var in parameters
            .iter()
            .copied()
            .chain(body.vars.ids().filter(|var| arms[*var] > 1 && !parameters.contains(var)))
        {
            let flag = (flips::decide_for(flips::Kind::DropList, || var, unsure.contains(&var))
                && body.vars[var].reference.is_none())
            .then_some(self.flags);
            self.flags += usize::from(flag.is_some());
            self.slot_of[var] = Some(self.slots.len());
            self.slots.push(Slot {
                var,
                flag,
                lingers: lingers(var, parameters.contains(&var), flow, body),
            });
        }
        self.released.clear();
        for (arm, &(node, ref reopened)) in flow.entries.iter().enumerate() {
            let untouched = |var| {
                !flow.may(Fact::Borrowed, var, node)
                    && !flow.may(Fact::Seen, var, node)
                    && !flow.may_lack_part(var, node)
            };
            let movable = |var| {
                flow.live(var, node)
                    && flow.surely_full(var, node)
                    && untouched(var)
                    && !unsure.contains(&var)
            };
            self.released.extend(reopened.iter().map(|&var| (arm, var)).filter(|key| {
                flips::decide_for(flips::Kind::Move, || *key, movable(key.1))
                    && !forced.contains(key)
            }));
        }
    }

    /// A macro that is handed an empty slot would assign to it as if it were full. What it gave an ordinary
    /// variable would not be held.
    pub fn refuse_hidden_initialisation(&self, flow: &Flow, body: &Body) -> syn::Result<()> {
        let matters = |site: &Site| match self.home(site.arm, site.var) {
            Home::Slot => body.vars[site.var].late,
            _ => flow.leaves_in_scope(site.arm, site.var),
        };
        let fills = |site: &&Site| {
            site.doubtful
                && site.in_macro
                && site.how != How::Assign
                && flow.may_find_empty(site)
                && matters(site)
        };
        let message = "#[explicit_fsm] cannot let a macro give this variable its first value: give it one with `=` before the call";
        flow.sites
            .iter()
            .find(fills)
            .map_or(Ok(()), |site| Err(syn::Error::new(site.span, message)))
    }

    pub fn index(&self, var: VarId) -> Option<usize> {
        self.slot_of[var]
    }

    pub fn slot(&self, var: VarId) -> Option<&Slot> {
        self.index(var).map(|index| &self.slots[index])
    }

    pub fn mentions(&self, arm: usize, var: VarId) -> bool {
        self.mentioned.contains(&(arm, var))
    }

    /// For a variable that the arm mentions.
    pub fn home(&self, arm: usize, var: VarId) -> Home {
        if self.index(var).is_some() && !self.released.contains(&(arm, var)) {
            Home::Slot
        } else {
            Home::Stack
        }
    }

    pub fn is_ever_on_stack(&self, var: VarId) -> bool {
        self.index(var).is_none() || self.released.iter().any(|&(_, released)| released == var)
    }

    /// For a variable that is in scope where the arm starts.
    pub fn home_on_entry(&self, arm: usize, var: VarId, flow: &Flow, body: &Body) -> Home {
        if self.mentions(arm, var) || present(var, flow.entries[arm].0, flow, body) {
            self.home(arm, var)
        } else {
            Home::Absent
        }
    }
}

/// Whether a variable is past its last use at a node, and may need no room there.
pub fn idle(var: VarId, lingers: Lingers, node: usize, flow: &Flow) -> bool {
    match lingers {
        Lingers::Always => false,
        Lingers::IfCopied => !flow.live(var, node) && !flow.may(Fact::Full, var, node),
        Lingers::UnlessCopy | Lingers::UnlessPrimitive => !flow.live(var, node),
        Lingers::IfBorrowedAt(_) | Lingers::UnlessCallsMove => {
            !flow.live(var, node) && !flow.may(Fact::Uncalled, var, node)
        }
    }
}

/// The uses of a variable as the receiver of a call that may move all of it.
pub fn last_calls(var: VarId, flow: &Flow) -> impl Iterator<Item = (usize, &Site)> {
    flow.sites.iter().enumerate().filter(move |(_, site)| {
        site.var == var
            && site.last
            && site.part.is_none()
            && matches!(site.how, How::Call | How::Bind)
    })
}

/// Whether a field or an element of a variable is used as a value, which may be a reborrow through `Deref` or `IndexMut`.
pub fn gives_field(var: VarId, flow: &Flow) -> bool {
    let gives = |site: &Site| site.may_reborrow || site.how == How::Move && !site.path.is_empty();
    flow.sites.iter().any(|site| site.var == var && gives(site))
}

fn lingers(var: VarId, is_parameter: bool, flow: &Flow, body: &Body) -> Lingers {
    // A closure that copies a field leaves the value, and its borrows, as they are.
    let mut captures = flow.captures.iter().flatten();
    if body.vars[var].kind == Kind::Future
        || captures.any(|capture| capture.var == var && capture.by_field)
    {
        return Lingers::Always;
    }
    let sites =
        || flow.sites.iter().enumerate().filter(|(_, site)| site.var == var && site.node.is_some());
    let holding: Vec<&Exit> = flow
        .exits
        .iter()
        .filter(|exit| present(var, exit.node, flow, body) && exit.scope.contains(&var))
        .collect();
    let mut borrows = sites()
        .filter(|(_, site)| matches!(site.how, How::Borrow | How::Lend | How::Call | How::Bind));
    let may_be_borrowed = sites().any(|(_, site)| site.may_hide_borrow());
    let matches_while_borrowed = |site: &Site| {
        site.how == How::MatchAll
            && site.node.is_some_and(|node| {
                flow.may(Fact::Borrowed, var, node)
                    || may_be_borrowed && flow.may(Fact::Seen, var, node)
            })
    };
    let is_only_called = |site: &Site| {
        let called =
            |exit: &&Exit| !flow.may(Fact::Uncalled, var, exit.node) && !flow.live(var, exit.node);
        site.how == How::Call
            && site.last
            && site.path.is_empty()
            && !site.in_child
            && !site.has_closure
            && !is_parameter
            && holding.iter().all(called)
    };
    let can_be_asked = |candidate: &Lingers| match candidate {
        // The checked copy confirms that nothing borrows a value only if no field is taken from it.
        Lingers::UnlessCopy | Lingers::UnlessPrimitive
            if may_be_borrowed && gives_field(var, flow) =>
        {
            false
        }
        // The layout repeats the call, without the traits that a macro may have imported.
        Lingers::IfBorrowedAt(site) => !may_be_borrowed && !flow.sites[*site].near_macro,
        // A macro may repeat a call or leave it out, and so give its closure no one type.
        Lingers::UnlessCallsMove => {
            let mut calls = last_calls(var, flow).peekable();
            calls.peek().is_some() && calls.all(|(_, site)| !site.in_macro)
        }
        _ => !body.vars[var].closure,
    };
    let candidates: &[Lingers] = match (borrows.next(), borrows.next()) {
        (Some((index, site)), None) if is_only_called(site) => &[Lingers::IfBorrowedAt(index)],
        // A pattern may only copy, which leaves the borrows of any type good.
        (Some(_), _) if sites().any(|(_, site)| matches_while_borrowed(site)) => &[],
        (Some(_), _) => &[Lingers::IfCopied, Lingers::UnlessCallsMove],
        (None, _) if sites().any(|(_, site)| site.how == How::Look) => &[Lingers::UnlessPrimitive],
        (None, _) => &[Lingers::UnlessCopy],
    };
    let saves = |&candidate: &Lingers| {
        let mut waits = holding.iter().filter(|exit| matches!(exit.to, Entry::Point(_)));
        waits.any(|exit| idle(var, candidate, exit.node, flow))
    };
    candidates.iter().copied().filter(can_be_asked).find(saves).unwrap_or(Lingers::Always)
}
