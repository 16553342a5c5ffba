//! Follows control through the arms, to learn where each variable is used last, and at each point
//! whether it has a value and whether something may point at it.
//!
//! Only a last use can move a value: rustc has checked the body, so a variable that is used
//! again was copied or borrowed. A use that is wrongly taken for an earlier one names the value in
//! place, where a move does not compile.

mod captures;
mod conditions;
mod expressions;
mod jumps;
mod macros;
mod order;
mod solve;
mod walk;

use crate::ir::body::Body;
use crate::ir::ids::VarId;
use crate::ir::marks::Mention;
use crate::ir::places::Step;
use crate::ir::{Arm, Entry};
use crate::syntax::bits::Bits;
use crate::syntax::flips;
use proc_macro2::Span;
use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

/// How a variable, or a part of it, is used.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum How {
    /// Its bytes are read, or what it points at is used.
    Read,
    /// An operator or a formatter borrows it briefly.
    Look,
    /// It is borrowed.
    Borrow,
    /// Something in it may be borrowed.
    Lend,
    /// It is moved or copied.
    Move,
    /// A method or a closure call moves it or borrows it.
    Call,
    /// The same, ahead of arguments that await.
    Bind,
    /// A pattern takes all of it that has a destructor.
    MatchAll,
    /// A pattern may take parts of it.
    MatchParts,
    /// A struct literal takes the fields that it does not list.
    Update,
    Assign,
}

impl How {
    /// Whether it may concern less than the place that is written.
    pub fn is_partial(self) -> bool {
        matches!(self, Self::Read | Self::Lend | Self::MatchAll | Self::MatchParts | Self::Update)
    }

    /// A pattern such as `_`, or a `..base` that gives no field, may name a variable that has been moved.
    pub fn may_name_moved(self) -> bool {
        matches!(self, Self::Read | Self::Update)
    }
}

impl Site {
    /// Whether it may borrow the variable, though it does not read as a borrow.
    pub fn may_hide_borrow(&self) -> bool {
        self.in_macro || self.is_indexed
    }
}

/// One use of a variable.
pub struct Site {
    pub var: VarId,
    pub path: Vec<Step>,
    pub how: How,
    pub arm: usize,
    pub span: Span,
    pub mention: Mention,
    /// `None` in a closure, and for a variable whose scope holds no await point.
    pub node: Option<usize>,
    /// The expression that makes the use, and whether it evidently borrows.
    pub by: (Span, bool),
    /// Whether it may move: nothing after it needs what it names.
    pub last: bool,
    /// If it may move a part, an index into [`Flow::parts`].
    pub part: Option<usize>,
    /// For a scrutinee, the use that each pattern makes of it.
    pub patterns: Vec<Option<usize>>,
    /// The pattern that is tried, or the pattern or the struct literal that takes parts.
    pub taker: Option<Taker>,

    /// Whether a future that rustc makes of a macro call holds it.
    pub in_child: bool,
    /// Whether the place has an index, whose `Index` may be implemented for a reference itself.
    pub is_indexed: bool,
    /// Whether it is an element used as a value, which may be a reborrow through `IndexMut`.
    pub may_reborrow: bool,
    /// Whether it is written `&place`.
    pub is_shared: bool,
    /// Whether it is what `write!` writes to, or the left side of `+=`.
    pub is_changed: bool,
    /// Whether a statement of an enclosing block is a macro call that may declare an item.
    pub near_macro: bool,
    /// Whether it lies in the input of a macro that may reorder or repeat it.
    pub in_macro: bool,
    /// Whether less of the variable may be used than it says: it lies in the input of a macro of
    /// which nothing is known, or stands for a closure that takes only some fields.
    pub doubtful: bool,
    /// Whether it is the receiver of a call with a closure among its arguments.
    pub has_closure: bool,
    /// Whether it is the receiver of a call whose arguments use other parts of the variable.
    pub is_used_by_argument: bool,
    /// Whether it names a field of a value that is no reference, and so may hand that to a `Deref`.
    pub may_deref: bool,
    /// The items of each enclosing block that has some, outermost first.
    pub items: Vec<Rc<[syn::Item]>>,
}

#[derive(Clone)]
pub enum Taker {
    Pattern(Box<syn::Pat>),
    Update(syn::Path, Vec<syn::Member>),
    /// A `move` closure with these uses in it. It takes fields or the whole, as the type decides.
    Closure(Vec<usize>),
}

/// A part of a variable that may be moved out.
pub struct Part {
    pub var: VarId,
    /// The first use that moves it.
    pub site: usize,
    /// The parts that may be gone when this one goes.
    pub after: Vec<usize>,
    /// Its drop flags. A pattern has one for each group of each alternative.
    pub flags: Range<usize>,
    pub alternatives: Vec<crate::ir::parts::Alternative>,
}

/// A variable that a closure mentions.
pub struct Capture {
    pub var: VarId,
    /// The use by which the closure takes it, if it may.
    pub taken: Option<usize>,
    /// The uses inside the closure.
    pub uses: Vec<usize>,
    /// Whether a `move` closure may take only some of its fields, or none.
    pub by_field: bool,
    /// Whether a closure without `move` calls a method on it, and so borrows or takes it whole.
    pub called: bool,
}

pub enum Event {
    Nothing,
    /// Control passes here only if a macro is not the one that it is taken for, or operands run in
    /// another order. A move before it may still be the last use: the checked copy refuses a later one.
    Unlikely,
    Use(usize),
    /// A place is found, whose use follows code that may assign to its variable.
    Find(VarId),
    /// A macro call ends, which may have made any of these uses and no other.
    AnyOf(Range<usize>),
    /// A variable gets its first value.
    Define(VarId),
    /// Scopes end, or start afresh.
    Leave(Vec<VarId>),
}

pub struct Node {
    pub event: Event,
    pub next: Vec<usize>,
}

/// Where an arm hands over to another.
pub struct Exit {
    pub arm: usize,
    pub node: usize,
    pub to: Entry,
    /// The variables in scope, oldest first.
    pub scope: Vec<VarId>,
}

/// What may be so of a variable, when control reaches a node.
#[derive(Clone, Copy, Debug)]
pub enum Fact {
    Full,
    Borrowed,
    Empty,
    /// Its address has been used, though nothing can have kept it.
    Seen,
    /// It has a value on which no last call has been made.
    Uncalled,
}

#[derive(Default)]
pub struct Flow {
    pub nodes: Vec<Node>,
    pub sites: Vec<Site>,
    pub exits: Vec<Exit>,
    /// By arm: its first node, and the variables that it reopens.
    pub entries: Vec<(usize, Vec<VarId>)>,
    /// By the number that flow analysis gives each closure.
    pub captures: Vec<Vec<Capture>>,
    /// By that number, the number that the closure had before.
    pub closures: Vec<usize>,

    /// By arm, the variables that must lie in their slots there.
    pub forced: Vec<(usize, VarId)>,
    /// The variables of closure arguments, which must lie in slots if this receiver does.
    pub forced_with: Vec<(usize, VarId)>,
    /// The uses that lend a variable to a call whose receiver was bound.
    pub lent_to_bound: Vec<usize>,
    /// The uses as a receiver while the future of a macro call is in scope.
    pub beside_children: HashSet<usize>,
    /// What a closure argument takes, with each variable that a later argument writes. A probe makes the closure after that.
    pub apart: Vec<(VarId, VarId)>,
    /// The macro calls that come after a named temporary which is younger than another call's future.
    pub after_temporaries: HashSet<usize>,
    /// Each use that a macro takes by name, with each variable of that call.
    pub named_with: Vec<(usize, VarId)>,
    /// Each use of a temporary as a receiver, with each variable in scope that ends before it.
    pub outlasted: Vec<(usize, VarId)>,
    /// Where each scope that `End` closes ends: the arm, the node and the variable.
    pub ends: Vec<(usize, usize, VarId)>,
    /// By arm, the variables that get their first value there.
    pub births: Vec<(usize, VarId)>,
    pub parts: Vec<Part>,
    /// For each piece of code whose order is not known, the uses in each of its operands, and whether
    /// an operand may be repeated.
    unordered: Vec<(Vec<Range<usize>>, bool)>,
    /// The nodes of each such piece, inner ones first.
    unordered_nodes: Vec<Range<usize>>,
    vars: usize,
    /// By node, as control reaches it.
    facts: Vec<Bits>,
    live: Vec<Bits>,
}

impl Flow {
    /// Numbers the uses in `arms`, and solves the facts.
    pub fn of(arms: &mut [Arm], parameters: &[VarId], body: &mut Body) -> Self {
        let mut flow = walk::walk(arms, body);
        flow.vars = body.vars.len();
        flow.solve(parameters, body);
        flow
    }

    /// The nodes that may come just after a node, or just before it, since their order is not known.
    pub fn beside(&self, node: usize) -> Range<usize> {
        let outermost = self.unordered_nodes.iter().rfind(|nodes| nodes.contains(&node));
        outermost.map_or(node..node + 1, Range::clone)
    }

    /// The other uses of a variable that may come just before this one, whatever the graph says.
    pub fn uses_beside(&self, index: usize) -> impl Iterator<Item = &Site> {
        let site = &self.sites[index];
        let nodes = site.node.map_or(0..0, |node| self.beside(node));
        let has_both = move |other: usize| {
            let is_call = |node: &Node| matches!(&node.event, Event::AnyOf(call) if call.contains(&index) && call.contains(&other));
            self.sites[other].node.is_some_and(|node| nodes.contains(&node))
                || site.node.is_none() && self.nodes.iter().any(is_call)
        };
        let own = (0..self.sites.len())
            .filter(move |&other| other != index && self.sites[other].var == site.var);
        own.filter(move |&other| has_both(other)).map(|other| &self.sites[other])
    }

    /// Those of them that may move.
    pub fn moves_beside(&self, index: usize) -> impl Iterator<Item = &Site> {
        self.uses_beside(index).filter(|used| used.last)
    }

    /// Whether a use may find its variable without a value.
    pub fn may_find_empty(&self, site: &Site) -> bool {
        site.node.is_some_and(|node| self.may(Fact::Empty, site.var, node))
    }

    /// Whether it may find all of the value gone, or a part.
    pub fn may_find_gap(&self, site: &Site) -> bool {
        self.may_find_empty(site)
            || site.node.is_some_and(|node| self.may_lack_part(site.var, node))
    }

    /// Whether an arm may move on to another while a variable is in scope.
    pub fn leaves_in_scope(&self, arm: usize, var: VarId) -> bool {
        self.exits.iter().any(|exit| exit.arm == arm && exit.scope.contains(&var))
    }

    pub fn may(&self, fact: Fact, var: VarId, node: usize) -> bool {
        let kind = if let Fact::Borrowed | Fact::Seen = fact {
            flips::Kind::Borrow
        } else {
            flips::Kind::Move
        };
        flips::decide_for(kind, || (fact, var, node), self.facts[node].has(self.bit(fact, var)))
    }

    /// Whether control can get from a node to one of `goals`, without passing an event that `stops` it.
    pub fn leads_to(
        &self,
        from: usize,
        goals: &HashSet<usize>,
        stops: impl Fn(&Event) -> bool,
    ) -> bool {
        let (mut seen, mut pending) =
            (vec![false; self.nodes.len()], self.nodes[from].next.clone());
        while let Some(node) = pending.pop() {
            if goals.contains(&node) {
                return true;
            }
            if !std::mem::replace(&mut seen[node], true) && !stops(&self.nodes[node].event) {
                pending.extend(&self.nodes[node].next);
            }
        }
        false
    }

    pub fn exit_at(&self, node: usize) -> &Exit {
        let found = self.exits.binary_search_by_key(&node, |exit| exit.node);
        &self.exits[found.expect("the node is that of a jump")]
    }

    /// The drop flags of a variable's parts, which lie together.
    pub fn part_flags_of(&self, var: VarId) -> Option<Range<usize>> {
        let flags = self.parts_of(var).map(|part| self.parts[part].flags.clone());
        flags.reduce(|first, later| first.start..later.end)
    }

    /// How many drop flags the parts have.
    pub fn part_flags(&self) -> usize {
        self.parts.last().map_or(0, |part| part.flags.end)
    }

    pub fn is_reached(&self, node: usize) -> bool {
        self.facts[node].has(self.part_bit(self.parts.len()))
    }

    pub fn surely_full(&self, var: VarId, node: usize) -> bool {
        self.may(Fact::Full, var, node) && !self.may(Fact::Empty, var, node)
    }

    /// Whether the variable is used from `node` on.
    pub fn live(&self, var: VarId, node: usize) -> bool {
        flips::decide_for(flips::Kind::LastUse, || (var, node), self.live[node].has(var.0))
    }

    /// The variables that may be live, full or borrowed at a node. One may come more than once.
    pub fn candidates(&self, node: usize) -> impl Iterator<Item = VarId> {
        let (full, borrowed) = (self.bit(Fact::Full, VarId(0)), self.bit(Fact::Borrowed, VarId(0)));
        let held = self.facts[node]
            .iter()
            .take_while(move |&bit| bit < borrowed + self.vars)
            .map(move |bit| (bit - full) % self.vars);
        self.live[node].iter().take_while(|&bit| bit < self.vars).chain(held).map(VarId)
    }

    pub fn parts_of(&self, var: VarId) -> impl Iterator<Item = usize> {
        (0..self.parts.len()).filter(move |&part| self.parts[part].var == var)
    }

    /// Whether only calls take the part, so that moving it may not even be allowed.
    pub fn is_only_called(&self, part: usize) -> bool {
        self.sites.iter().all(|site| site.part != Some(part) || site.how != How::Move)
    }

    pub fn may_lack_part(&self, var: VarId, node: usize) -> bool {
        let lacks = self.parts_of(var).any(|part| self.facts[node].has(self.part_bit(part)));
        flips::decide_for(flips::Kind::PartialMove, || (var, node), lacks)
    }

    fn bit(&self, fact: Fact, var: VarId) -> usize {
        fact as usize * self.vars + var.0
    }

    fn part_bit(&self, part: usize) -> usize {
        self.bit(Fact::Uncalled, VarId(self.vars)) + part
    }
}
