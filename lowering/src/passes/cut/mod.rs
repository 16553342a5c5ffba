//! Cuts the body at its await points, into the arms of the generated `match`.
//!
//! ```text
//! a; if c { b; await x; d } e
//!   =>   Start: a; if c { b; goto X } goto AfterIf     X: d; goto AfterIf     AfterIf: e
//! ```
//!
//! Each arm reopens the scopes that it starts in. The arms stay in source order, so that rustc
//! infers types in the order in which it would have.

mod order;
mod paths;

pub use paths::Paths;

use crate::ir::body::Body;
use crate::ir::ids::{JoinId, Table};
use crate::ir::marks::{self, diverges};
use crate::ir::patterns::{bindings, guarded};
use crate::ir::{Arm, Dest, Entry, Join, MatchArm, Stmt};
use crate::syntax::flips;
use order::share_types;
use std::collections::VecDeque;
use syn::{Expr, Lifetime};

/// The part of a list of statements that lies in one arm.
struct Piece {
    /// `None` for the piece that goes on in the arm that reached the list.
    entry: Option<Entry>,
    stmts: Vec<Stmt>,
    /// Whether control may reach its end.
    falls: bool,
}

struct Cutter<'b, 'o> {
    body: &'b Body<'o>,
    joins: Table<JoinId, Join>,
}

pub fn cut(stmts: Vec<Stmt>, body: &Body) -> (Vec<Arm>, Table<JoinId, Join>) {
    let mut cutter = Cutter { body, joins: Table::default() };
    let arms = cutter.list(stmts, Vec::new()).into_iter().map(|mut piece| {
        piece.stmts.extend(piece.falls.then_some(Stmt::Unreachable));
        Arm { entry: piece.entry.unwrap_or(Entry::Start), body: piece.stmts }
    });
    (arms.collect(), cutter.joins)
}

fn any_expr(stmts: &mut [Stmt], wanted: &mut dyn FnMut(&mut Expr) -> bool) -> bool {
    stmts.iter_mut().any(|stmt| {
        let (exprs, lists) = stmt.parts();
        exprs.into_iter().any(&mut *wanted) || lists.into_iter().any(|list| any_expr(list, wanted))
    })
}

fn jumps_to(stmts: &mut [Stmt], label: &Lifetime) -> bool {
    let is_jump =
        |expr: &Expr| matches!(expr, Expr::Break(jump) if jump.label.as_ref() == Some(label));
    any_expr(stmts, &mut |expr| marks::any(|finder| finder.visit_expr_mut(expr), is_jump))
}

impl Piece {
    /// Makes this the inside of a labelled block, if it has a jump to the label.
    fn label(&mut self, label: &Lifetime) {
        if jumps_to(&mut self.stmts, label) {
            self.stmts = vec![Stmt::Labelled(label.clone(), std::mem::take(&mut self.stmts))];
            self.falls = true;
        }
    }

    fn goto(&mut self, entry: Entry) {
        if flips::decide(flips::Kind::Jump, std::mem::take(&mut self.falls)) {
            self.stmts.push(Stmt::goto(entry));
        }
    }
}

impl Cutter<'_, '_> {
    fn join(&mut self, name: String, starts_loop: bool, is_dead: bool) -> Entry {
        Entry::Join(self.joins.push(Join { name, starts_loop, is_dead }))
    }

    /// `scope` is what each later piece of the list starts with.
    fn list(&mut self, stmts: Vec<Stmt>, mut scope: Vec<Stmt>) -> Vec<Piece> {
        let mut pieces = vec![Piece { entry: None, stmts: Vec::new(), falls: true }];
        // The pieces whose end control may reach, and what they last came out of.
        let (mut open, mut after) = (vec![0], "Block");
        let mut stmts = VecDeque::from(stmts);
        while let Some(mut stmt) = stmts.pop_front() {
            if let Stmt::End(..) | Stmt::Unshow(_) | Stmt::Tail(_, None) | Stmt::Unreachable = stmt
            {
                for &index in &open {
                    pieces[index].stmts.push(stmt.clone());
                    pieces[index].falls =
                        !matches!(stmt, Stmt::Tail(Dest::Return, _) | Stmt::Unreachable);
                }
                open.retain(|&index| pieces[index].falls);
                if let Stmt::End(ended, _) = stmt {
                    scope.retain(|stmt| !matches!(stmt, Stmt::Reopen(var) if ended.contains(var)));
                }
                continue;
            }
            let last = pieces.len() - 1;
            if open.is_empty() && matches!(&stmt, Stmt::Run(expr) if is_bare_jump(expr)) {
                continue;
            }
            // All the rest moves on, or none: what follows the last await has no named temporaries.
            let mut waits = || {
                matches!(after, "Loop" | "While" | "For")
                    || share_types(std::slice::from_mut(&mut stmt), self.body)
                    || share_types(stmts.make_contiguous(), self.body)
            };
            if open.len() != 1 || open[0] != last && waits() {
                let entry = self.join(format!("After{after}"), false, open.is_empty());
                open.iter().for_each(|&index| pieces[index].goto(entry));
                pieces.push(Piece { entry: Some(entry), stmts: scope.clone(), falls: true });
                open = vec![last + 1];
            }
            after = match &stmt {
                Stmt::If { .. } => "If",
                Stmt::Match { .. } => "Match",
                Stmt::Loop { keyword, .. } => keyword,
                _ => "Block",
            };
            let declared = self.declares(&mut stmt);
            let mut inner = self.statement(stmt).into_iter();
            let (current, first) = (open[0], inner.next().expect("a statement starts somewhere"));
            pieces[current].stmts.extend(first.stmts);
            pieces[current].falls = first.falls;
            open.retain(|_| first.falls);
            for piece in inner {
                open.extend(piece.falls.then_some(pieces.len()));
                pieces.push(Piece {
                    stmts: scope.iter().cloned().chain(piece.stmts).collect(),
                    ..piece
                });
            }
            scope.extend(declared);
        }
        pieces
    }

    fn declares(&self, stmt: &mut Stmt) -> Vec<Stmt> {
        match stmt {
            Stmt::Declare(var) | Stmt::Reopen(var) => vec![Stmt::Reopen(*var)],
            Stmt::Await(point, _) => vec![Stmt::Reopen(self.body.points[*point].output)],
            Stmt::Let { pat, .. } => {
                bindings(pat).into_iter().map(|binding| Stmt::Reopen(binding.var)).collect()
            }
            Stmt::Use(_) => vec![stmt.clone()],
            _ => Vec::new(),
        }
    }

    /// Cuts the list of one branch. Returns its first piece's statements, and adds the others to
    /// `later`, each in a block. Sets `falls` if the first piece does.
    fn branch(
        &mut self,
        stmts: Vec<Stmt>,
        scope: Vec<Stmt>,
        falls: &mut bool,
        later: &mut Vec<Piece>,
    ) -> Vec<Stmt> {
        let mut pieces = self.list(stmts, scope).into_iter();
        let first = pieces.next().expect("a list starts somewhere");
        *falls |= first.falls;
        later.extend(pieces.map(|piece| Piece {
            stmts: vec![Stmt::Block(proc_macro2::Span::call_site(), piece.stmts)],
            ..piece
        }));
        first.stmts
    }

    fn statement(&mut self, stmt: Stmt) -> Vec<Piece> {
        let (mut falls, mut later) = (false, Vec::new());
        let stmts = match stmt {
            Stmt::Await(point, _) => {
                later.push(Piece {
                    entry: Some(Entry::Point(point)),
                    stmts: vec![Stmt::Resume(point)],
                    falls: true,
                });
                vec![stmt, Stmt::goto(Entry::Point(point))]
            }
            Stmt::Block(span, body) => {
                let wrap =
                    |piece: Piece| Piece { stmts: vec![Stmt::Block(span, piece.stmts)], ..piece };
                return self.list(body, Vec::new()).into_iter().map(wrap).collect();
            }
            Stmt::Labelled(label, body) => {
                let mut pieces = self.statement(Stmt::Block(proc_macro2::Span::call_site(), body));
                pieces.iter_mut().for_each(|piece| piece.label(&label));
                return pieces;
            }
            Stmt::Loop { keyword, exit, again, body } => {
                let head = self.join(keyword.to_owned(), true, false);
                later = self.statement(Stmt::Labelled(again, body));
                later[0].entry = Some(head);
                for piece in &mut later {
                    if flips::decide(flips::Kind::Jump, true) {
                        piece.goto(head);
                    }
                    piece.label(&exit);
                    if flips::decide(flips::Kind::Jump, false) {
                        piece.goto(head);
                    }
                }
                vec![Stmt::goto(head)]
            }
            Stmt::If { condition, then, otherwise } => {
                let then = self.branch(then, Vec::new(), &mut falls, &mut later);
                let otherwise = self.in_order(otherwise, Vec::new(), &mut falls, &mut later);
                vec![Stmt::If { condition, then, otherwise }]
            }
            Stmt::Match { scrutinee, arms } => {
                let arms = arms.into_iter().map(|MatchArm { mut pat, body }| {
                    let scope = bindings(guarded(&mut pat).0)
                        .into_iter()
                        .map(|binding| Stmt::Reopen(binding.var))
                        .collect();
                    MatchArm { body: self.in_order(body, scope, &mut falls, &mut later), pat }
                });
                vec![Stmt::Match { scrutinee, arms: arms.collect() }]
            }
            Stmt::Let { pat, value, otherwise } => {
                let otherwise = otherwise.map(|mut stmts| {
                    stmts.push(Stmt::Unreachable);
                    self.branch(stmts, Vec::new(), &mut false, &mut later)
                });
                falls = true;
                vec![Stmt::Let { pat, value, otherwise }]
            }
            other => {
                falls = match &other {
                    Stmt::Tail(Dest::Return, _) => false,
                    Stmt::Run(expr) | Stmt::Tail(_, Some(expr)) => {
                        flips::decide(flips::Kind::Jump, !diverges(expr))
                    }
                    _ => true,
                };
                vec![other]
            }
        };
        std::iter::once(Piece { entry: None, stmts, falls }).chain(later).collect()
    }

    /// As `branch`. If an earlier branch was cut, and this one may share a type with it, it starts an
    /// arm of its own so as to come later.
    fn in_order(
        &mut self,
        mut stmts: Vec<Stmt>,
        scope: Vec<Stmt>,
        falls: &mut bool,
        later: &mut Vec<Piece>,
    ) -> Vec<Stmt> {
        if later.is_empty() || !share_types(&mut stmts, self.body) {
            return self.branch(stmts, scope, falls, later);
        }
        let (entry, mut own_falls, mut rest) =
            (self.join("Else".to_owned(), false, false), false, Vec::new());
        let first = self.branch(stmts, scope.clone(), &mut own_falls, &mut rest);
        let stmts = vec![Stmt::Block(
            proc_macro2::Span::call_site(),
            scope.into_iter().chain(first).collect(),
        )];
        later.push(Piece { entry: Some(entry), stmts, falls: own_falls });
        later.extend(rest);
        vec![Stmt::goto(entry)]
    }
}

/// A jump that the lowering put after a branch, where it may be unreachable.
fn is_bare_jump(expr: &Expr) -> bool {
    matches!(expr, Expr::Break(jump) if jump.expr.is_none())
}
