//! Evaluates ahead the operands that come before an await in the same expression.
//!
//! ```text
//! f(a(), b.await, c())   =>   operand = a(); await b;   and what is left: f(operand, output, c())
//! ```

use super::coercion::{Expected, evident_type};
use super::{Splitter, branches::is_branch};
use crate::ir::body::{Kind, MacroKind};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, awaits, is_closure, take};
use crate::ir::places::{
    self, Constant, Usage, constant, is_comparison, is_compound, is_place, operands,
};
use crate::ir::{Dest, Stmt};
use proc_macro2::Span;
use syn::Expr;
use syn::spanned::Spanned;

/// What drops an operand if evaluation does not get as far as using it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    /// The expression, before the temporaries of its statement.
    Expression,
    /// A condition, and since 2024 the tail of a block, drops its own operands and its temporaries in one order.
    Tail,
}

impl Splitter<'_, '_> {
    /// Writes all of an expression up to its last await, and returns what is left to evaluate.
    /// That must be evaluated before anything else is written.
    pub(super) fn rest(&mut self, expr: Expr) -> Expr {
        self.typed_rest(expr, None)
    }

    /// The same for any expression, with its temporaries named.
    pub(super) fn held_value(&mut self, mut expr: Expr) -> Expr {
        if awaits(&mut expr) {
            expr = self.rest(expr);
        }
        self.hold(&mut expr);
        self.unfold(expr)
    }

    pub(super) fn typed_rest(&mut self, mut expr: Expr, expected: Option<Expected>) -> Expr {
        if let Expr::Cast(cast) = expr {
            expr = self.sink_cast(cast);
        }
        if expected.is_some() && matches!(expr, Expr::Paren(_)) && self.needs_type(&mut expr) {
            expr = marks::without_parentheses(expr);
        }
        self.at_tail &= !operands(&mut expr, self.body).is_empty() && Mark::of(&expr).is_none();
        let scoped = |kind| matches!(kind, MacroKind::Opened { scoped: true } | MacroKind::Select);
        match (Mark::of(&expr), expr) {
            (Some(Mark::Macro(id) | Mark::AwaitingMacro(id)), call)
                if scoped(self.body.macros[id].kind) =>
            {
                let value = self.operand("value", self.body.origin(&call));
                self.scope(|this| {
                    let rest = this.strict(call, None);
                    this.deliver(rest, Dest::Var(value));
                });
                self.body.operand(value)
            }
            (_, mut other)
                if is_branch(&other) || matches!(other, Expr::Block(_) | Expr::Unsafe(_)) =>
            {
                let value = self.operand("value", self.body.origin(&other));
                if let Some(expected) = evident_type(&mut other, expected) {
                    self.expect(value, &mut other, expected);
                }
                self.expr(other, Dest::Var(value), false);
                self.body.operand(value)
            }
            (_, other) => {
                expr = other;
                if places::base(&mut expr).is_some() || is_place(&mut expr) {
                    self.place(&mut expr);
                    return expr;
                }
                self.strict(expr, expected)
            }
        }
    }

    /// The same for an expression that evaluates its operands in order.
    fn strict(&mut self, mut expr: Expr, expected: Option<Expected>) -> Expr {
        let owner = if std::mem::take(&mut self.at_tail) { Owner::Tail } else { Owner::Expression };
        if let Some(Mark::AwaitingMacro(id)) = Mark::of(&expr) {
            return self.macro_point(id, expr);
        }
        if let Expr::Binary(e) = &mut expr
            && is_comparison(e.op)
            && awaits(&mut e.right)
            && self.may_change(&mut e.left, &mut [&mut e.right]).0
        {
            self.copy_ahead(&mut e.left, owner);
            *e.right = self.rest(take(&mut e.right));
            return expr;
        }
        match expr {
            Expr::Await(_) => return self.await_point(expr),
            Expr::Binary(e) if is_compound(e.op) => return self.compound(e),
            Expr::Let(e) => {
                self.body.refuse(
                    e.let_token.span,
                    "#[explicit_fsm] cannot lower a `let` here: use a `match`",
                );
                return marks::tuple([]);
            }
            _ => {}
        }
        let Some(last) =
            operands(&mut expr, self.body).into_iter().rposition(|(operand, _)| awaits(operand))
        else {
            self.body.refuse(
                expr.span(),
                "#[explicit_fsm] cannot lower an await here: bind its output with `let` first",
            );
            return marks::tuple([]);
        };
        let receiver_waits = last > 0 && operands(&mut expr, self.body)[0].1 == Usage::Receiver;
        let is_first = receiver_waits && self.has_only_temporaries();
        if receiver_waits && let Some(bound) = self.receiver(&mut expr, owner) {
            return self.bound_call(expr, bound, last, owner);
        }
        let ty = self.type_only(&mut expr, last, expected);
        let expected = match Mark::of(&expr) {
            Some(Mark::Typed(ty)) => Some(Expected::Numbered(ty)),
            _ => self.expected_in(&mut expr).filter(|_| last == 0),
        };
        self.in_order(
            operands(&mut expr, self.body),
            last,
            usize::from(receiver_waits),
            owner,
            expected,
        );
        if receiver_waits {
            let call = match &expr {
                Expr::MethodCall(call) => call.method.span(),
                other => other.span(),
            };
            self.forbid_late_move(operands(&mut expr, self.body).swap_remove(0).0, call, is_first);
        }
        match ty {
            Some(ty) => Mark::Typed(ty).around([expr], Span::call_site()),
            None => expr,
        }
    }

    /// Evaluates the operands from `first` up to `last` ahead, and `last` up to its last await.
    /// `expected` is the type of that one.
    fn in_order(
        &mut self,
        mut all: Vec<(&mut Expr, Usage)>,
        last: usize,
        first: usize,
        owner: Owner,
        expected: Option<Expected>,
    ) {
        for at in first..last {
            let [(operand, usage), later @ ..] = &mut all[at..=last] else { continue };
            self.ahead(operand, *usage, owner);
            let mut later = Vec::from_iter(later.iter_mut().map(|(operand, _)| &mut **operand));
            self.refuse_repointed_captures(operand, &mut later);
        }
        let operand = &mut *all[last].0;
        *operand = self.typed_rest(take(operand), expected);
        let is_owned = |&var: &VarId| self.body.vars[var].kind == Kind::Operand;
        let Some(oldest) = self.temps.iter().position(is_owned).filter(|_| owner == Owner::Tail)
        else {
            return;
        };
        // Once an operand has left its slot, it would drop before the temporaries that came after it.
        let mut values: Vec<&mut Expr> = all
            .into_iter()
            .skip(last)
            .filter(|(_, usage)| *usage == Usage::Value)
            .map(|(operand, _)| operand)
            .collect();
        if values.iter_mut().any(|operand| Self::may_make_temporaries(operand))
            || self.temps[oldest..].iter().any(|&var| self.body.vars[var].kind == Kind::Temporary)
        {
            values.into_iter().for_each(|operand| self.ahead(operand, Usage::Value, owner));
        }
    }

    pub fn may_make_temporaries(operand: &mut Expr) -> bool {
        let makes = |part: &Expr| {
            !matches!(
                part,
                Expr::Path(_) | Expr::Lit(_) | Expr::Call(_) | Expr::Try(_) | Expr::Tuple(_)
            ) || matches!(Mark::of(part), Some(Mark::Macro(_)))
        };
        marks::any(|finder| finder.visit_expr_mut(operand), makes)
    }

    /// Evaluates an operand now, and leaves in its place the value or the place that it gave.
    fn ahead(&mut self, operand: &mut Expr, usage: Usage, owner: Owner) {
        if let (Some(Mark::Typed(_)), [inner]) =
            (Mark::of(operand), &mut marks::inside(operand)[..])
            && is_inert(inner)
        {
            return self.require_promotion(inner);
        }
        if usage == Usage::Value && is_inert(operand) {
            return self.require_promotion(operand);
        }
        if usage == Usage::Value && self.closure_waits(operand) || matches!(operand, Expr::Lit(_)) {
            return;
        }
        let origin = self.body.origin(operand);
        let mut value = take(operand);
        if awaits(&mut value) {
            value = self.rest(value);
        }
        if usage != Usage::Value {
            value = marks::borrow(value, false);
        } else if matches!(Mark::of(&value), Some(Mark::Var(var)) if self.body.vars[var].reference == Some(true))
        {
            value = marks::borrow(marks::deref(value, origin), true);
        }
        let is_reference = matches!(value, Expr::Reference(_));
        let var = self.store("operand", value, origin, owner);
        self.body.vars[var].reference =
            is_reference.then_some(false).filter(|_| usage != Usage::Value);
        *operand = if usage == Usage::Value {
            self.body.operand(var)
        } else {
            marks::deref(self.body.operand(var), origin)
        };
    }

    /// The left side of a comparison, which the right side may change. That is allowed only for a
    /// primitive type, of which rustc keeps a copy.
    fn copy_ahead(&mut self, place: &mut Expr, owner: Owner) {
        let (origin, fsm) = (self.body.origin(place), self.body.fsm.clone());
        let borrow = self.held_value(marks::borrow(take(place), false));
        let kept = syn::parse_quote!({ use #fsm::KeepsBorrow as _; #fsm::LeftSide(#borrow).copy_or_borrow() });
        let var = self.store("operand", kept, origin, owner);
        self.body.vars[var].reference = Some(false);
        *place = marks::deref(self.body.operand(var), origin);
    }

    pub(super) fn store(
        &mut self,
        name: &str,
        mut value: Expr,
        origin: Span,
        owner: Owner,
    ) -> VarId {
        self.hold(&mut value);
        let value = self.unfold(value);
        let var = self.body.unnamed(name, Kind::Operand, origin);
        if owner == Owner::Tail {
            self.temps.push(var);
            self.deliver(value, Dest::Var(var));
            return var;
        }
        self.operands.push(var);
        let pat = Box::new(marks::binding(Mark::Var(var).ident(origin)));
        self.out.push(Stmt::Let { pat, value: Box::new(value), otherwise: None });
        var
    }

    /// A closure takes its signature from the call, so it is made there if that changes nothing:
    /// if it only borrows. Should it move a held value, the expansion does not compile.
    fn closure_waits(&mut self, operand: &mut Expr) -> bool {
        let Some(Mark::Closure(id)) = Mark::of(operand) else { return false };
        let [Expr::Closure(closure)] = &marks::inside(operand)[..] else { return false };
        let (moves, needs_signature) = (
            closure.capture.is_some(),
            closure.inputs.iter().any(|input| !matches!(input, syn::Pat::Type(_))),
        );
        let mut captured = Vec::new();
        marks::descend(operand, &mut |part| {
            if let Some(Mark::Var(var)) = Mark::of(part) {
                captured.extend((var < self.body.closures[id]).then_some(var));
            }
            true
        });
        let waits = captured.is_empty() || needs_signature && !moves;
        if waits {
            self.body.late_closures.push(id);
            self.out.extend(captured.into_iter().map(Stmt::Pin));
        }
        waits
    }

    /// Lets the operands of a call or a struct literal be coerced where they are evaluated, by
    /// type-checking the whole ahead of them. Returns the type of the whole.
    fn type_only(
        &mut self,
        expr: &mut Expr,
        last: usize,
        expected: Option<Expected>,
    ) -> Option<usize> {
        let has_branch = Mark::of(expr).is_none() && self.needs_type(expr);
        let expected = expected.filter(|_| has_branch);
        let coerces_operands = match expr {
            Expr::Call(_) | Expr::MethodCall(_) | Expr::Struct(_) => Mark::of(expr).is_none(),
            _ => expected.is_some(),
        };
        if !coerces_operands {
            return None;
        }
        let mut all = operands(expr, self.body);
        let coerces = all[..last]
            .iter_mut()
            .any(|(operand, usage)| *usage == Usage::Value && !is_inert(operand));
        if !coerces && !has_branch || all.iter_mut().any(|(operand, _)| is_closure(operand)) {
            return None;
        }
        let mut type_only = expr.clone();
        for ((real, usage), (unreal, _)) in
            operands(expr, self.body).into_iter().zip(operands(&mut type_only, self.body))
        {
            if usage == Usage::Value {
                *unreal = self.typed(real);
            } else if usage == Usage::Base {
                *unreal = marks::call(self.body.runtime("type_only"), [], Span::call_site());
            }
        }
        let Some(expected) = expected else { return Some(self.write_type_only(type_only)) };
        let ty = self.body.new_type();
        self.out.push(
            expected.coerce(Mark::Typed(ty).around([type_only], Span::call_site()), self.body),
        );
        Some(ty)
    }

    /// Numbers the type of an operand, and returns a type-only value of that type.
    pub(super) fn typed(&mut self, operand: &mut Expr) -> Expr {
        let (ty, origin) = (self.body.new_type(), self.body.origin(operand));
        *operand = Mark::Typed(ty).around([take(operand)], origin);
        Mark::TypeOnly(ty).expr(origin)
    }

    fn write_type_only(&mut self, type_only: Expr) -> usize {
        let ty = self.body.new_type();
        self.out
            .push(Stmt::TypeOnly(Box::new(Mark::Typed(ty).around([type_only], Span::call_site()))));
        ty
    }

    /// Evaluates the receiver of a call whose arguments await, as far as it can be evaluated.
    /// If the call may move it, it is bound now: this returns the bound call and its type.
    fn receiver(&mut self, call: &mut Expr, owner: Owner) -> Option<(Expr, usize)> {
        let mut all = operands(call, self.body);
        let has_closure = all[1..].iter_mut().any(|(operand, _)| is_closure(operand));
        let ((receiver, _), arguments) = all.split_first_mut()?;
        if awaits(receiver) {
            **receiver = self.rest(take(receiver));
        }
        self.hold_place(receiver, true);
        self.fill_first(receiver);
        self.index_ahead(receiver);
        let mut later = Vec::from_iter(arguments.iter_mut().map(|(operand, _)| &mut **operand));
        self.refuse_changed_receiver(receiver, &mut later);
        let root = places::root(receiver);
        let Some(Mark::Var(var)) = Mark::of(root) else {
            if constant(root) == Constant::No {
                self.ahead(root, Usage::Value, owner);
            }
            return None;
        };
        // A bound call has no type that the plain form could name.
        if self.body.options.plain
            || self.body.vars[var].reference.is_some()
            || has_closure
            || places::steps(receiver).1
        {
            self.out.push(Stmt::Pin(var));
            return None;
        }
        let mut shape = call.clone();
        operands(&mut shape, self.body)
            .into_iter()
            .skip(1)
            .for_each(|(argument, _)| *argument = marks::tuple([]));
        let (ty, origin) = (self.body.new_type(), self.body.origin(call));
        let value = Mark::Typed(ty).around([Mark::Bind.around([shape], origin)], origin);
        // In its slot the bound call must outlive the step, which its arguments need not.
        let detached = self.write_type_only(Mark::TypeOnly(ty).expr(Span::call_site()));
        let bound = self.store("call", recast(value, detached), origin, owner);
        Some((self.body.operand(bound), ty))
    }

    /// Whether nothing that exists now drops before the temporaries of the scope. The output of an
    /// await point is used at once.
    fn has_only_temporaries(&self) -> bool {
        let is_output = |&var: &VarId| self.body.points.iter().any(|point| point.output == var);
        !self.is_nested && self.operands.iter().all(is_output)
    }

    /// A receiver that was not bound is moved only after the await, if at all. Should the call not be
    /// reached, it drops in its turn only if it is all of the newest temporary, and those drop
    /// first. Any other stays in its slot, or in the plain form is borrowed, so that a move fails to compile.
    fn forbid_late_move(
        &mut self,
        receiver: &mut Expr,
        origin: Span,
        temporaries_drop_first: bool,
    ) {
        let (steps, indexed) = places::steps(receiver);
        let Some(Mark::Var(var)) = Mark::of(places::root(receiver)) else { return };
        let newest = self.temps.iter().rfind(|&&temp| self.body.vars[temp].kind == Kind::Temporary);
        if self.body.vars[var].reference.is_some()
            || indexed
            || temporaries_drop_first && newest == Some(&var) && steps.is_empty()
        {
            return;
        }
        if self.body.options.plain {
            *receiver =
                marks::paren_at(marks::deref(marks::borrow(take(receiver), true), origin), origin);
        } else {
            let mention = self.body.number(places::root(receiver));
            self.body.late_receivers.extend(mention);
        }
    }

    fn bound_call(
        &mut self,
        mut call: Expr,
        (bound, ty): (Expr, usize),
        last: usize,
        owner: Owner,
    ) -> Expr {
        let apply = |this: &Self, bound, arguments: Vec<Expr>| {
            marks::call(
                this.body.runtime("apply"),
                [bound, marks::tuple(arguments)],
                Span::call_site(),
            )
        };
        let mut all = operands(&mut call, self.body);
        let type_only = all[1..].iter_mut().map(|(argument, _)| self.typed(argument)).collect();
        self.out.push(Stmt::TypeOnly(Box::new(apply(
            self,
            Mark::TypeOnly(ty).expr(Span::call_site()),
            type_only,
        ))));
        self.in_order(all, last, 1, owner, None);
        let arguments = operands(&mut call, self.body)
            .into_iter()
            .skip(1)
            .map(|(argument, _)| take(argument))
            .collect();
        apply(self, recast(bound, ty), arguments)
    }
}

/// A value with the lifetimes of a numbered type.
fn recast(value: Expr, ty: usize) -> Expr {
    marks::method(Mark::Type(ty).expr(Span::call_site()), "recast", [value])
}

/// Whether it does not matter when an operand is evaluated.
fn is_inert(operand: &Expr) -> bool {
    match operand {
        Expr::Lit(_) => true,
        Expr::Array(e) => e.elems.iter().all(is_inert),
        Expr::Tuple(e) => e.elems.iter().all(is_inert),
        Expr::Reference(e) => e.mutability.is_none() && is_inert(&e.expr),
        _ => marks::ident_of(operand).is_some_and(|name| name == "None"),
    }
}
