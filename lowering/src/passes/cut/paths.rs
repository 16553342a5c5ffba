//! Checks that cutting adds no path to the body, since rustc borrow-checks the body as it was before.

use crate::ir::marks::{self, diverges};
use crate::ir::{Arm, Dest, Entry, Stmt};
use std::collections::{HashMap, HashSet};
use syn::{Expr, Lifetime};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    /// The expression of a statement. It is boxed, so cutting leaves it at its address.
    Code(*const Expr),
    Entry(Entry),
    /// The start of a loop that has not been cut, by its number.
    Head(usize),
}

/// What may run directly after what.
#[derive(Default)]
pub struct Paths {
    next: HashMap<Node, Vec<Node>>,
    /// The nodes from which control reaches the next one.
    reach: Vec<Node>,
    /// The enclosing labels, each with the nodes that jump to it.
    labels: Vec<(Lifetime, Vec<Node>)>,
    loops: usize,
}

impl Paths {
    /// The paths through the very statements that are about to be cut.
    pub fn of(stmts: &mut [Stmt]) -> Self {
        let mut paths = Self::default();
        paths.list(vec![Node::Entry(Entry::Start)], stmts);
        paths
    }

    /// Whether each path through the arms is one of these.
    pub fn include(&self, arms: &mut [Arm]) -> bool {
        let mut cut = Self::default();
        arms.iter_mut().for_each(|arm| _ = cut.list(vec![Node::Entry(arm.entry)], &mut arm.body));
        let is_shared = |node: &&Node| matches!(node, Node::Code(_) | Node::Entry(Entry::Start));
        let agrees = |&node: &Node| cut.code_after(node).is_subset(&self.code_after(node));
        cut.next.keys().filter(is_shared).all(agrees)
    }

    fn code_after(&self, node: Node) -> HashSet<Node> {
        let (mut found, mut pending) = (HashSet::new(), vec![node]);
        while let Some(node) = pending.pop() {
            for &next in self.next.get(&node).into_iter().flatten() {
                if found.insert(next) && !matches!(next, Node::Code(_)) {
                    pending.push(next);
                }
            }
        }
        found.retain(|node| matches!(node, Node::Code(_)));
        found
    }

    fn lead_to(&mut self, node: Node) {
        self.reach.drain(..).for_each(|from| self.next.entry(from).or_default().push(node));
    }

    /// Follows statements from these nodes, and returns the nodes that reach their end.
    fn list(&mut self, from: Vec<Node>, stmts: &mut [Stmt]) -> Vec<Node> {
        self.reach = from;
        stmts.iter_mut().for_each(|stmt| self.statement(stmt));
        std::mem::take(&mut self.reach)
    }

    fn labelled(&mut self, label: &Lifetime, from: Vec<Node>, body: &mut [Stmt]) {
        self.labels.push((label.clone(), Vec::new()));
        self.reach = self.list(from, body);
        self.land();
    }

    /// Leaves the innermost label.
    fn land(&mut self) {
        self.reach.extend(self.labels.pop().into_iter().flat_map(|(_, jumps)| jumps));
    }

    fn expressions(&mut self, exprs: Vec<&mut Expr>) {
        let Some(node) = exprs.first().map(|expr| Node::Code(&raw const **expr)) else { return };
        self.lead_to(node);
        self.reach.push(node);
        for expr in exprs {
            for (label, jumps) in &mut self.labels {
                let is_jump = |part: &Expr| matches!(part, Expr::Break(jump) if jump.label.as_ref() == Some(label));
                jumps.extend(
                    marks::any(|finder| finder.visit_expr_mut(expr), is_jump).then_some(node),
                );
            }
        }
    }

    fn statement(&mut self, stmt: &mut Stmt) {
        self.expressions(stmt.parts().0);
        let from = std::mem::take(&mut self.reach);
        match stmt {
            Stmt::Tail(Dest::Return, _) | Stmt::Unreachable => {}
            Stmt::Run(expr) | Stmt::Tail(_, Some(expr)) if diverges(expr) => {}
            Stmt::Goto(entry, _) => {
                self.reach = from;
                self.lead_to(Node::Entry(*entry));
            }
            Stmt::Let { otherwise: Some(otherwise), .. } => {
                self.list(from.clone(), otherwise);
                self.reach = from;
            }
            Stmt::Labelled(label, body) => self.labelled(label, from, body),
            Stmt::Loop { exit, again, body, .. } => {
                let head = Node::Head(self.loops);
                (self.loops, self.reach) = (self.loops + 1, from);
                self.lead_to(head);
                self.labels.push((exit.clone(), Vec::new()));
                self.labelled(again, vec![head], body);
                self.lead_to(head);
                self.land();
            }
            Stmt::Block(..) | Stmt::If { .. } | Stmt::Match { .. } => {
                let lists = stmt.parts().1.into_iter();
                self.reach = lists.flat_map(|list| self.list(from.clone(), list)).collect();
            }
            _ => self.reach = from,
        }
    }
}
