//! Builds the graph of the arms' statements.

use super::order::Unordered;
use super::{Event, Exit, Flow, How, Node, Site};
use crate::ir::body::Body;
use crate::ir::ids::{Table, VarId};
use crate::ir::marks::Mention;
use crate::ir::patterns::{bindings, guarded};
use crate::ir::places::Step;
use crate::ir::{Arm, Dest, Entry, Stmt};
use crate::syntax::flips;
use proc_macro2::Span;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use syn::{Lifetime, Pat};

/// A loop or a labelled block that encloses the point being walked.
pub struct Target {
    pub label: Option<Lifetime>,
    /// Where `continue` leads, for a loop.
    pub head: Option<usize>,
    /// How many variables are in scope outside it.
    pub depth: usize,
    pub breaks: Vec<usize>,
}

pub struct Walker<'b, 'o> {
    pub body: &'b mut Body<'o>,
    pub flow: Flow,
    pub arm: usize,
    /// The nodes from which control reaches the next one.
    pub reach: Vec<usize>,
    pub targets: Vec<Target>,
    /// For each closure that encloses this point: its first variable, and its uses of earlier ones.
    pub closures: Vec<(VarId, Vec<usize>)>,
    /// The uses by which a closure captures, as opposed to those that are written in it.
    pub capturing: HashSet<usize>,
    /// In a macro call that rustc makes a future of, the first variable declared there.
    pub child: Option<VarId>,
    /// In the input of a macro of which nothing is known, how many targets lie outside it.
    pub foreign: Option<usize>,
    /// Whether the closure about to be walked may be written inside the probe of a call.
    pub in_probe: bool,
    /// The expression that makes the uses being walked.
    pub by: (Span, bool),
    pub unordered: Vec<Unordered>,
    /// See [`Site::items`].
    pub items: Vec<Rc<[syn::Item]>>,
    /// See [`Site::near_macro`].
    pub near_macro: bool,
    pub scope: Vec<VarId>,
    /// The variables of scopes that hold an await point.
    tracked: Table<VarId, bool>,
}

pub fn walk(arms: &mut [Arm], body: &mut Body) -> Flow {
    let tracked = body.vars.map(|_| false);
    let (reach, targets, closures, scope, by) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new(), (Span::call_site(), false));
    let mut walker = Walker {
        body,
        flow: Flow::default(),
        arm: 0,
        reach,
        targets,
        closures,
        capturing: HashSet::new(),
        child: None,
        in_probe: false,
        foreign: None,
        by,
        unordered: Vec::new(),
        items: Vec::new(),
        near_macro: false,
        scope,
        tracked,
    };
    let mut first_nodes = HashMap::new();
    for (index, arm) in arms.iter_mut().enumerate() {
        (walker.arm, walker.reach) = (index, Vec::new());
        let first = walker.node(Event::Nothing);
        first_nodes.insert(arm.entry, first);
        walker.flow.entries.push((first, Vec::new()));
        walker.list(&mut arm.body);
    }
    let mut flow = walker.flow;
    for exit in &flow.exits {
        flow.nodes[exit.node].next.push(first_nodes[&exit.to]);
    }
    flow
}

impl Walker<'_, '_> {
    pub fn node(&mut self, event: Event) -> usize {
        let node = self.flow.nodes.len();
        self.flow.nodes.push(Node { event, next: Vec::new() });
        self.lead_to(node);
        self.reach.push(node);
        node
    }

    pub fn lead_to(&mut self, node: usize) {
        for from in self.reach.drain(..) {
            self.flow.nodes[from].next.push(node);
        }
    }

    pub fn site(&mut self, var: VarId, path: Vec<Step>, how: How) -> usize {
        let (site, how) = (self.flow.sites.len(), decided(how, path.is_empty()));
        let mut node = None;
        match self.closures.last_mut() {
            Some((first, uses)) => uses.extend((var < *first).then_some(site)),
            None if self.tracked[var] => node = Some(self.node(Event::Use(site))),
            None if self.child.is_some_and(|first| var < first) => {
                let message = "#[explicit_fsm] cannot pass this variable to a macro in a statement that awaits: bind the macro's value with `let` first";
                self.body.refuse(self.body.vars[var].origin, message);
            }
            None => {}
        }
        let (arm, by, in_child) = (self.arm, self.by, self.child.is_some());
        let may_deref = !path.is_empty() && self.body.vars[var].reference.is_none();
        self.flow.sites.push(Site {
            var,
            path,
            how,
            arm,
            span: self.body.vars[var].origin,
            mention: Mention(var, None),
            node,
            by,
            last: false,
            part: None,
            patterns: Vec::new(),
            taker: None,

            in_child,
            is_indexed: false,
            may_reborrow: false,
            is_shared: false,
            is_changed: false,
            near_macro: self.near_macro,
            in_macro: false,
            doubtful: false,
            has_closure: false,
            is_used_by_argument: false,
            may_deref,
            items: self.items.clone(),
        });
        site
    }

    pub fn find(&mut self, var: Option<VarId>) {
        if let Some(var) = var.filter(|&var| self.tracked[var] && self.closures.is_empty()) {
            self.node(Event::Find(var));
        }
    }

    pub fn force(&mut self, var: VarId) {
        self.flow.forced.extend(self.tracked[var].then_some((self.arm, var)));
    }

    pub fn is_tracked(&self, var: VarId) -> bool {
        self.tracked[var]
    }

    fn declare(&mut self, var: VarId) {
        self.tracked[var] = true;
        self.scope.push(var);
        self.node(Event::Leave(vec![var]));
    }

    fn define(&mut self, var: VarId) {
        self.declare(var);
        self.flow.births.push((self.arm, var));
        self.node(Event::Define(var));
    }

    fn define_all(&mut self, pat: &mut Pat) {
        self.require_written_order(pat);
        bindings(pat).into_iter().for_each(|binding| self.define(binding.var));
    }

    /// Ends the scopes that were opened since `depth` variables were in scope.
    pub fn leave(&mut self, depth: usize) {
        if self.scope.len() > depth && self.closures.is_empty() && !self.reach.is_empty() {
            self.node(Event::Leave(self.scope[depth..].to_vec()));
        }
    }

    pub fn targeted(
        &mut self,
        label: Option<Lifetime>,
        head: Option<usize>,
        walk: impl FnOnce(&mut Self),
    ) {
        self.targets.push(Target { label, head, depth: self.scope.len(), breaks: Vec::new() });
        walk(self);
        self.reach.extend(self.targets.pop().into_iter().flat_map(|target| target.breaks));
    }

    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        // A branch may end the scope of temporaries that its siblings still have.
        let outer = self.scope.clone();
        walk(self);
        let own: Vec<VarId> =
            self.scope.iter().copied().filter(|var| !outer.contains(var)).collect();
        if !own.is_empty() && !self.reach.is_empty() {
            self.node(Event::Leave(own));
        }
        self.scope = outer;
    }

    /// Enters a block with these items. Returns the length to which [`Self::items`] goes back.
    pub fn add_items<'i>(&mut self, items: impl Iterator<Item = &'i syn::Item>) -> usize {
        let (outer, items) = (self.items.len(), Rc::from_iter(items.cloned()));
        self.items.extend((!items.is_empty()).then_some(items));
        outer
    }

    fn list(&mut self, stmts: &mut [Stmt]) {
        let outer = self.add_items(stmts.iter().filter_map(|stmt| match stmt {
            Stmt::Use(item) => Some(&**item),
            _ => None,
        }));
        let was_near = self.near_macro;
        self.near_macro |= stmts.iter().any(|stmt| stmt.may_declare_item(self.body));
        self.scoped(|this| stmts.iter_mut().for_each(|stmt| this.statement(stmt)));
        self.near_macro = was_near;
        self.items.truncate(outer);
    }

    fn statement(&mut self, stmt: &mut Stmt) {
        match stmt {
            Stmt::Declare(var) => self.declare(*var),
            Stmt::Reopen(var) => {
                self.tracked[*var] = true;
                self.scope.push(*var);
                self.flow.entries[self.arm].1.push(*var);
            }
            Stmt::Let { pat, value, otherwise } => {
                let failed = self.binding(pat, value);
                if let Some(otherwise) = otherwise {
                    let passed = std::mem::replace(&mut self.reach, failed);
                    self.list(otherwise);
                    self.reach = passed;
                }
                self.define_all(pat);
            }
            Stmt::Run(expr) => self.value(expr),
            Stmt::TypeOnly(expr) => self.type_only(expr),
            Stmt::Use(_) | Stmt::Promoted(_) | Stmt::Unshow(_) => {}
            Stmt::Pin(var) => _ = self.site(*var, Vec::new(), How::Lend),
            Stmt::End(vars, at) => {
                let node = self.node(Event::Leave(vars.clone()));
                at.0 = Some(node);
                self.flow.ends.extend(vars.iter().map(|&var| (self.arm, node, var)));
                self.ended(vars);
            }
            Stmt::Block(_, body) => self.list(body),
            Stmt::Tail(dest, expr) => {
                expr.iter_mut().for_each(|expr| self.value(expr));
                match dest {
                    Dest::Var(var) => _ = self.site(*var, Vec::new(), How::Assign),
                    Dest::Return => self.reach.clear(),
                    Dest::Discard | Dest::Unit => {}
                }
            }
            Stmt::If { condition, then, otherwise } => {
                let failed = self.condition(condition);
                self.list(then);
                let passed = std::mem::replace(&mut self.reach, failed);
                self.list(otherwise);
                self.reach.extend(passed);
            }
            Stmt::Match { scrutinee, arms } => {
                let (site, mut ends) = (self.scrutinee(scrutinee), Vec::new());
                for arm in arms {
                    // Without a variable, the scrutinee is a value that the patterns use up.
                    if site.is_none() {
                        self.body.require_bindings(guarded(&mut arm.pat).0);
                    }
                    let failed = self.arm(site, &mut arm.pat);
                    self.scoped(|this| {
                        this.define_all(guarded(&mut arm.pat).0);
                        this.list(&mut arm.body);
                    });
                    ends.extend(std::mem::replace(&mut self.reach, failed));
                }
                self.reach = ends;
            }
            Stmt::Labelled(label, body) => {
                self.targeted(Some(label.clone()), None, |this| this.list(body))
            }
            Stmt::Await(point, future) => {
                self.value(future);
                let point = &self.body.points[*point];
                if point.mailbox.is_none() {
                    self.define(point.future);
                }
            }
            Stmt::Resume(point) => {
                let point = &self.body.points[*point];
                let (future, output) =
                    (point.mailbox.is_none().then_some(point.future), point.output);
                self.node(Event::Leave(future.into_iter().collect()));
                self.define(output);
            }
            Stmt::Goto(to, at) => at.0 = Some(self.exit(*to)),
            Stmt::Unreachable => self.reach.clear(),
            Stmt::Loop { .. } => unreachable!("cutting leaves no loop"),
        }
    }

    /// Takes variables out of scope. A jump counts the variables outside its target, so those of
    /// enclosing targets keep their positions and are only marked by the `Leave` before.
    fn ended(&mut self, vars: &[VarId]) {
        let outside = self.targets.last().map_or(0, |target| target.depth);
        let mut position = 0;
        self.scope.retain(|var| {
            position += 1;
            position <= outside || !vars.contains(var)
        });
    }

    fn exit(&mut self, to: Entry) -> usize {
        let node = self.node(Event::Nothing);
        self.flow.exits.push(Exit { arm: self.arm, node, to, scope: self.scope.clone() });
        self.reach.clear();
        node
    }
}

/// How a whole variable, or a part of one, is used, unless a test reverses that.
fn decided(how: How, is_whole: bool) -> How {
    use flips::{Kind, decide};
    let moves = if is_whole { Kind::Move } else { Kind::PartialMove };
    match how {
        How::Move | How::Call if !decide(moves, true) => How::Borrow,
        How::Borrow | How::Call if decide(moves, false) => How::Move,
        How::MatchAll if decide(Kind::PartialMove, false) => How::MatchParts,
        How::MatchParts if !decide(Kind::PartialMove, true) => How::MatchAll,
        How::MatchAll | How::MatchParts | How::Update if !decide(Kind::PartialMove, true) => {
            How::Lend
        }
        How::Borrow | How::Lend | How::Look if !decide(Kind::Borrow, true) => How::Read,
        How::Read | How::Look if decide(Kind::Borrow, false) => How::Lend,
        how => how,
    }
}
