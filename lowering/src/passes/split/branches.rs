//! Writes branches and loops that await.
//!
//! ```text
//! while let Some(x) = next().await { f(x) }
//!   =>   'exit: loop { await next(); match output { Some(x) => f(x), _ => break 'exit } }
//! ```

use super::locations::runtime_at;
use super::{Splitter, temporaries::consumed};
use crate::ir::body::Kind;
use crate::ir::marks::{self, Descend, awaits, jump, take, wildcard};
use crate::ir::patterns::{guarded, var_of};
use crate::ir::places::{Usage, is_lazy, operands};
use crate::ir::{Dest, MatchArm, Stmt};
use crate::passes::ends::Ends;
use proc_macro2::Span;
use syn::visit_mut::VisitMut;
use syn::{BinOp, Expr, Lifetime, Pat, parse_quote};

pub fn is_branch(expr: &Expr) -> bool {
    match expr {
        Expr::If(_) | Expr::Match(_) | Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_) => true,
        Expr::Block(e) => e.label.is_some(),
        Expr::Binary(e) => is_lazy(e.op),
        _ => false,
    }
}

/// The operands of a chain of `&&` if it has a `let` in it, and otherwise the condition alone.
fn links(condition: Expr) -> Vec<Expr> {
    fn has_let(condition: &Expr) -> bool {
        match condition {
            Expr::Binary(e) if matches!(e.op, BinOp::And(_)) => {
                has_let(&e.left) || has_let(&e.right)
            }
            other => matches!(other, Expr::Let(_)),
        }
    }
    match condition {
        Expr::Binary(e)
            if matches!(e.op, BinOp::And(_)) && (has_let(&e.left) || has_let(&e.right)) =>
        {
            links(*e.left).into_iter().chain(links(*e.right)).collect()
        }
        other => vec![other],
    }
}

/// Whether a pattern leaves only `None` for the `else` branch.
pub fn covers_some(pat: &Pat) -> bool {
    fn irrefutable(pat: &Pat) -> bool {
        match pat {
            Pat::Ident(ident) => var_of(ident).is_some() && ident.subpat.is_none(),
            Pat::Tuple(tuple) => tuple.elems.iter().all(irrefutable),
            _ => false,
        }
    }
    matches!(pat, Pat::TupleStruct(some) if some.path.is_ident("Some") && some.elems.iter().all(irrefutable))
}

impl Splitter<'_, '_> {
    pub(super) fn label(&mut self, name: &str) -> Lifetime {
        Lifetime { apostrophe: Span::mixed_site(), ident: self.body.names.fresh(name) }
    }

    pub(super) fn branch(&mut self, expr: Expr, dest: Dest) {
        let unit = || marks::tuple([]);
        match expr {
            Expr::If(e) => {
                let ends = Ends::of_if(&e);
                let otherwise = e.else_branch.map_or_else(unit, |(_, otherwise)| *otherwise);
                self.conditional(*e.cond, ends, marks::block(e.then_branch), otherwise, dest);
            }
            Expr::Binary(e) => {
                let (right, ends) = (self.as_condition(*e.right), Ends::at(Span::call_site()));
                match e.op {
                    BinOp::And(_) => {
                        self.conditional(*e.left, ends, right, parse_quote!(false), dest)
                    }
                    _ => self.conditional(*e.left, ends, parse_quote!(true), right, dest),
                }
            }
            Expr::Match(e) => self.matching(*e.expr, e.arms, dest),
            Expr::Block(mut e) => {
                let exit = e.label.expect("it is a branch").name;
                self.aim(&mut e.block, &exit, None, dest);
                // Resolving has compared the user's label with the braces.
                let ends = Ends::of_block(None, &e.block);
                let body = self.list(|this| this.block(e.block, ends, dest, false));
                self.out.push(Stmt::Labelled(exit, body));
            }
            Expr::Loop(e) => self.looping("Loop", e.label, e.body, dest, |this, body, _| {
                this.whole(body, Dest::Unit)
            }),
            Expr::While(e) => {
                self.looping("While", e.label, e.body, Dest::Unit, |this, body, exit| {
                    let ends = Ends::at(e.while_token.span);
                    this.scope(|this| {
                        this.conditional(*e.cond, ends, body, jump(exit), Dest::Unit)
                    });
                });
                self.deliver(unit(), dest);
            }
            Expr::ForLoop(e) => {
                self.scope(|this| this.for_loop(e));
                self.deliver(unit(), dest);
            }
            _ => unreachable!("it is a branch"),
        }
    }

    /// Turns the jumps of a loop or a block into a `break` that delivers its value.
    fn aim(&self, block: &mut syn::Block, exit: &Lifetime, again: Option<&Lifetime>, dest: Dest) {
        let mut visit = |expr: &mut Expr| {
            match expr {
                Expr::Continue(e) if e.label.as_ref() == Some(exit) => {
                    *expr = jump(again.unwrap_or(exit))
                }
                Expr::Break(e)
                    if e.label.as_ref() == Some(exit)
                        && (e.expr.is_some() || !dest.is_unused()) =>
                {
                    let mut value = marks::braces(vec![syn::Stmt::Expr(
                        e.expr.take().map_or(marks::tuple([]), |value| *value),
                        None,
                    )]);
                    self.aim(&mut value, exit, again, dest);
                    let Some(syn::Stmt::Expr(value, _)) = value.stmts.pop() else {
                        unreachable!("it was just put there")
                    };
                    // One expression, so that the temporaries of the value end where they did.
                    let delivery = self.delivery(value, dest);
                    if dest == Dest::Return {
                        *expr = delivery;
                    } else {
                        e.expr = Some(Box::new(delivery));
                    }
                    return false;
                }
                _ => {}
            }
            true
        };
        Descend(&mut visit).visit_block_mut(block);
    }

    fn looping(
        &mut self,
        keyword: &'static str,
        label: Option<syn::Label>,
        mut block: syn::Block,
        dest: Dest,
        pass: impl FnOnce(&mut Self, Expr, &Lifetime),
    ) {
        let (exit, again) =
            (label.expect("resolving labels a loop that awaits").name, self.label("again"));
        self.aim(&mut block, &exit, Some(&again), dest);
        let body = self.list(|this| pass(this, marks::block(block), &exit));
        self.out.push(Stmt::Loop { keyword, exit, again, body });
    }

    fn for_loop(&mut self, e: syn::ExprForLoop) {
        let origin = self.body.origin(&e.expr);
        // rustc locates the calls of a `for` loop at its keyword.
        let start = e.for_token.span;
        let head = self.held_value(*e.expr);
        let iterator = self.temp("iter", origin);
        self.deliver(
            marks::call(runtime_at(self.body, "IntoIterator::into_iter", start), [head], start),
            Dest::Var(iterator),
        );
        self.looping("For", e.label, e.body, Dest::Unit, |this, body, exit| {
            let next = marks::call(
                runtime_at(this.body, "Iterator::next", start),
                [marks::borrow(this.body.place(iterator), true)],
                start,
            );
            let (fsm, pat) = (&this.body.fsm, &e.pat);
            let mut arms: Vec<syn::Arm> =
                vec![parse_quote!(#fsm::Some(#pat) => (),), parse_quote!(#fsm::None => (),)];
            (*arms[0].body, *arms[1].body) = (body, jump(exit));
            this.scope(|this| this.matching(next, arms, Dest::Unit));
        });
    }

    /// A condition drops its own operands and its temporaries in one order. This keeps it a condition
    /// where that may show.
    fn as_condition(&self, condition: Expr) -> Expr {
        let mut bare = marks::without_parentheses(condition.clone());
        let mut all = operands(&mut bare, self.body);
        all.pop();
        if all.iter().all(|(_, usage)| !matches!(usage, Usage::Value | Usage::Receiver)) {
            return condition;
        }
        let mut test: syn::ExprIf = parse_quote!(if true { true } else { false });
        *test.cond = condition;
        Expr::If(test)
    }

    /// Writes a condition that is a temporary scope, and returns what is left to test.
    pub(super) fn condition(&mut self, mut condition: Expr) -> Box<Expr> {
        if !awaits(&mut condition) {
            return Box::new(condition);
        }
        let start = self.out.len();
        self.at_tail = true;
        let (rest, declared) =
            self.open_scope(|this| this.rest(marks::without_parentheses(condition)));
        if declared.iter().all(|&var| self.body.vars[var].kind != Kind::Temporary) {
            self.operands.extend(declared);
            return Box::new(rest);
        }
        let value = self.body.unnamed("condition", Kind::Operand, self.body.origin(&rest));
        self.out.insert(start, Stmt::Declare(value));
        self.operands.push(value);
        let rest = self.unfold(rest);
        self.deliver(self.as_condition(rest), Dest::Var(value));
        self.end(declared);
        Box::new(self.body.operand(value))
    }

    /// Writes a scrutinee, and returns what is left to match.
    fn scrutinee(&mut self, mut scrutinee: Expr, consumed: bool) -> Expr {
        if awaits(&mut scrutinee) {
            scrutinee = self.rest(scrutinee);
        }
        self.hold_scrutinee(&mut scrutinee, consumed);
        self.fill_first(&mut scrutinee);
        self.unfold(scrutinee)
    }

    fn conditional(
        &mut self,
        condition: Expr,
        ends: Ends,
        then: Expr,
        mut otherwise: Expr,
        dest: Dest,
    ) {
        let mut links = links(condition);
        if links.len() > 1 {
            ends.require_one_edition(self.body);
            let done = self.label("done");
            let body = self.list(|this| {
                let chain = this.list(|this| {
                    this.chain(&mut links.into_iter(), &mut |this| {
                        this.finish(then.clone(), dest, &done)
                    })
                });
                this.out.push(Stmt::Block(Span::call_site(), chain));
                this.whole(otherwise, dest);
            });
            return self.out.push(Stmt::Labelled(done, body));
        }
        let Some(Expr::Let(mut test)) = links.pop_if(|link| matches!(link, Expr::Let(_))) else {
            let condition = self.condition(links.swap_remove(0));
            let [then, otherwise] =
                [then, otherwise].map(|branch| self.list(|this| this.whole(branch, dest)));
            return self.out.push(Stmt::If { condition, then, otherwise });
        };
        self.check_pattern(&mut test.pat);
        let consumed = covers_some(&test.pat) && consumed([&mut *test.pat], &self.body.fsm);
        let mut write = |this: &mut Self| this.scrutinee(take(&mut test.expr), consumed);
        // Since 2024 the temporaries of the scrutinee drop before the `else` branch.
        let before = self.temps.len();
        let (scrutinee, declared) = if ends.drop_early(self.body) {
            self.open_scope(write)
        } else {
            (write(self), Vec::new())
        };
        if self.temps.len() > before {
            ends.require_one_edition(self.body);
        }
        let then = self.list(|this| this.whole(then, dest));
        let otherwise = self.list(|this| {
            this.end(declared.clone());
            this.whole(take(&mut otherwise), dest);
        });
        let arms = vec![
            MatchArm { pat: *test.pat, body: then },
            MatchArm { pat: wildcard(), body: otherwise },
        ];
        self.out.push(Stmt::Match { scrutinee: Box::new(scrutinee), arms });
        self.end(declared);
    }

    pub(super) fn finish(&mut self, branch: Expr, dest: Dest, done: &Lifetime) {
        self.whole(branch, dest);
        self.out.push(Stmt::run(jump(done)));
    }

    /// Writes tests that lead to `success` if all of them pass, and otherwise fall through.
    fn chain(&mut self, links: &mut dyn Iterator<Item = Expr>, success: &mut dyn FnMut(&mut Self)) {
        match links.next() {
            None => success(self),
            Some(Expr::Let(mut test)) => self.scope(|this| {
                this.check_pattern(&mut test.pat);
                let consumed = covers_some(&test.pat) && consumed([&mut *test.pat], &this.body.fsm);
                let scrutinee = Box::new(this.scrutinee(*test.expr, consumed));
                let body = this.list(|this| this.chain(links, success));
                this.out.push(Stmt::Match {
                    scrutinee,
                    arms: vec![
                        MatchArm { pat: *test.pat, body },
                        MatchArm { pat: wildcard(), body: Vec::new() },
                    ],
                });
            }),
            Some(condition) => {
                let condition = self.condition(condition);
                let then = self.list(|this| this.chain(links, success));
                self.out.push(Stmt::If { condition, then, otherwise: Vec::new() });
            }
        }
    }

    fn matching(&mut self, scrutinee: Expr, mut arms: Vec<syn::Arm>, dest: Dest) {
        arms.iter_mut().for_each(|arm| self.check_pattern(&mut arm.pat));
        let guard_awaits = arms.iter_mut().any(|arm| guarded(&mut arm.pat).1.is_some_and(awaits));
        // A borrow that an arm holds would outlast its failed guard, unless it goes through a slot.
        let borrows_again = matches!(&scrutinee, Expr::Reference(e) if e.mutability.is_some())
            && arms.iter_mut().any(|arm| guarded(&mut arm.pat).1.is_some());
        let mut scrutinee = self.scrutinee(
            scrutinee,
            !guard_awaits
                && !borrows_again
                && consumed(arms.iter_mut().map(|arm| &mut arm.pat), &self.body.fsm),
        );
        if guard_awaits {
            return self.arm_by_arm(scrutinee, arms, dest);
        }
        let cut = arms.iter_mut().position(|arm| awaits(&mut arm.body)).unwrap_or(arms.len());
        if self.body.options.is_slot_form()
            && arms.iter().skip(cut + 1).any(|arm| matches!(arm.pat, Pat::Guard(_)))
        {
            scrutinee = self.choose_first(scrutinee, &mut arms);
        }
        let arms = arms
            .into_iter()
            .map(|arm| MatchArm {
                body: self.list(|this| this.whole(*arm.body, dest)),
                pat: arm.pat,
            })
            .collect();
        self.out.push(Stmt::Match { scrutinee: Box::new(scrutinee), arms });
    }
}
