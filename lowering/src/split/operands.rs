//! Evaluates ahead the operands that come before an await in the same expression.
//!
//! ```text
//! f(a(), b.await, c())   =>   operand = a(); await b;   and what is left: f(operand, output, c())
//! ```

use super::{Splitter, branches::is_branch};
use crate::body::{Kind, MacroKind, Point};
use crate::ir::{Dest, Stmt};
use crate::marks::{self, Mark, VarId, awaits, is_closure, take};
use crate::places::{
    self, Constant, Usage, constant, indices, is_compound, is_place, operands, overlap,
};
use proc_macro2::Span;
use syn::Expr;
use syn::spanned::Spanned;

/// What drops an operand if evaluation does not get as far as using it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    /// The expression, before the temporaries of its statement.
    Expression,
    /// Since 2024, the tail of a block drops its own operands and its temporaries in one order.
    Tail,
}

impl Splitter<'_, '_> {
    /// Writes all of an expression up to its last await, and returns what is left to evaluate.
    /// That must be evaluated before anything else is written.
    pub(super) fn rest(&mut self, expr: Expr) -> Expr {
        self.typed_rest(expr, None)
    }

    pub(super) fn typed_rest(&mut self, mut expr: Expr, ty: Option<syn::Type>) -> Expr {
        self.at_tail &= !operands(&mut expr, self.body).is_empty() && Mark::of(&expr).is_none();
        let scoped = |kind| matches!(kind, MacroKind::Opened { scoped: true } | MacroKind::Select);
        match (Mark::of(&expr), expr) {
            (Some(Mark::Macro(id) | Mark::AwaitingMacro(id)), call)
                if scoped(self.body.macros[id].kind) =>
            {
                let value = self.operand("value", self.body.origin(&call));
                self.scope(|this| {
                    let rest = this.strict(call);
                    this.deliver(rest, Dest::Var(value));
                });
                self.body.operand(value)
            }
            (_, other)
                if is_branch(&other) || matches!(other, Expr::Block(_) | Expr::Unsafe(_)) =>
            {
                let value = self.operand("value", self.body.origin(&other));
                self.body.vars[value].ty = ty;
                self.expr(other, Dest::Var(value), false);
                self.body.operand(value)
            }
            (_, other) => {
                expr = other;
                if places::base(&mut expr).is_some() || is_place(&mut expr) {
                    self.place(&mut expr);
                    return expr;
                }
                self.strict(expr)
            }
        }
    }

    /// The same for an expression that evaluates its operands in order.
    fn strict(&mut self, mut expr: Expr) -> Expr {
        let owner = if std::mem::take(&mut self.at_tail) { Owner::Tail } else { Owner::Expression };
        if let Some(Mark::AwaitingMacro(id)) = Mark::of(&expr) {
            return self.macro_point(id, expr);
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
        if receiver_waits && let Some(bound) = self.receiver(&mut expr, owner) {
            return self.bound_call(expr, bound, last, owner);
        }
        let ty = self.ghost(&mut expr, last);
        self.in_order(operands(&mut expr, self.body), last, usize::from(receiver_waits), owner);
        match ty {
            Some(ty) => Mark::Typed(ty).around([expr], Span::call_site()),
            None => expr,
        }
    }

    /// Evaluates the operands from `first` up to `last` ahead, and `last` up to its last await.
    fn in_order(
        &mut self,
        mut all: Vec<(&mut Expr, Usage)>,
        last: usize,
        first: usize,
        owner: Owner,
    ) {
        for index in first..last {
            let ((operand, usage), later) =
                all[index..].split_first_mut().expect("it lies before `last`");
            if *usage != Usage::Value {
                self.refuse_changed_copy(
                    operand,
                    later[..last - index].iter_mut().map(|(operand, _)| &mut **operand),
                );
            }
            self.ahead(operand, *usage, owner);
        }
        let operand = &mut *all[last].0;
        *operand = self.rest(take(operand));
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

    fn may_make_temporaries(operand: &mut Expr) -> bool {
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
            return;
        }
        if usage == Usage::Value && (is_inert(operand) || self.closure_waits(operand))
            || matches!(operand, Expr::Lit(_))
        {
            return;
        }
        let origin = self.body.origin(operand);
        let mut value = take(operand);
        if awaits(&mut value) {
            value = self.rest(value);
        }
        if usage != Usage::Value {
            value = marks::borrow(value, false);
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

    fn store(&mut self, name: &str, mut value: Expr, origin: Span, owner: Owner) -> VarId {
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
    fn ghost(&mut self, expr: &mut Expr, last: usize) -> Option<usize> {
        if Mark::of(expr).is_some()
            || !matches!(
                expr,
                Expr::Call(_)
                    | Expr::MethodCall(_)
                    | Expr::Struct(syn::ExprStruct { rest: None, .. })
            )
        {
            return None;
        }
        let mut all = operands(expr, self.body);
        let coerces = all[..last]
            .iter_mut()
            .any(|(operand, usage)| *usage == Usage::Value && !is_inert(operand));
        if !coerces || all.iter_mut().any(|(operand, _)| is_closure(operand)) {
            return None;
        }
        let mut ghost = expr.clone();
        for ((real, usage), (unreal, _)) in
            operands(expr, self.body).into_iter().zip(operands(&mut ghost, self.body))
        {
            if usage == Usage::Value {
                *unreal = self.typed(real);
            }
        }
        Some(self.write_ghost(ghost))
    }

    /// Numbers the type of an operand, and returns a ghost of that type.
    fn typed(&mut self, operand: &mut Expr) -> Expr {
        let (ty, origin) = (self.body.new_type(), self.body.origin(operand));
        *operand = Mark::Typed(ty).around([take(operand)], origin);
        Mark::Ghost(ty).expr(origin)
    }

    fn write_ghost(&mut self, ghost: Expr) -> usize {
        let ty = self.body.new_type();
        self.out.push(Stmt::Ghost(Box::new(Mark::Typed(ty).around([ghost], Span::call_site()))));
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
        if places::steps(receiver).1 {
            let message = "#[explicit_fsm] cannot index before an await in the same call: bind the awaited value with `let` first";
            self.body.refuse(receiver.span(), message);
        }
        self.refuse_changed_copy(receiver, arguments.iter_mut().map(|(operand, _)| &mut **operand));
        let root = places::root(receiver);
        let Some(Mark::Var(var)) = Mark::of(root) else {
            if constant(root) == Constant::No {
                self.ahead(root, Usage::Value, owner);
            }
            return None;
        };
        if self.body.vars[var].reference.is_some() || has_closure {
            // The borrow keeps the receiver in its slot, where a move fails to compile.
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
        let bound = self.store("call", value, origin, owner);
        Some((self.body.operand(bound), ty))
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
        let ghosts = all[1..].iter_mut().map(|(argument, _)| self.typed(argument)).collect();
        self.out.push(Stmt::Ghost(Box::new(apply(
            self,
            Mark::Ghost(ty).expr(Span::call_site()),
            ghosts,
        ))));
        // In its slot the bound call must outlive the step, which its arguments need not.
        let detached = self.write_ghost(Mark::Ghost(ty).expr(Span::call_site()));
        let bound = marks::method(Mark::Type(detached).expr(Span::call_site()), "recast", [bound]);
        self.in_order(all, last, 1, owner);
        let arguments = operands(&mut call, self.body)
            .into_iter()
            .skip(1)
            .map(|(argument, _)| take(argument))
            .collect();
        apply(self, bound, arguments)
    }

    /// A place that is read after the await would show a change that a copy made before it does not.
    fn refuse_changed_copy<'e>(
        &mut self,
        place: &mut Expr,
        later: impl Iterator<Item = &'e mut Expr>,
    ) {
        let (steps, indexed) = places::steps(place);
        let root = places::root(place);
        let (start, mut may_change) = (Mark::of(root), false);
        if let Some(Mark::Var(var)) = start {
            let declared = &self.body.vars[var];
            let changes = declared.mutable
                || (indexed || !steps.is_empty()) && declared.reference != Some(false);
            for operand in later {
                self.refuse_assignment(var, operand);
                marks::descend(operand, &mut |part| {
                    let is_same = is_place(part) && Mark::of(places::root(part)) == start;
                    may_change |= changes && is_same && overlap(&places::steps(part).0, &steps);
                    !is_same
                });
            }
        } else if let Expr::Path(path) = root {
            // It may be a `static mut`.
            let name =
                path.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
            may_change = start.is_none()
                && self.body.names.has("unsafe")
                && !name.contains(char::is_lowercase);
        }
        if may_change && !awaits(place) {
            let (fsm, span) = (&self.body.fsm, place.span());
            self.out.push(Stmt::Ghost(syn::parse_quote_spanned!(span=> #fsm::identity::<()>(#fsm::ask(&raw const #place).read_late()))));
        }
    }

    /// A place that starts at `var` is found after `later`, which must not point `var` elsewhere.
    fn refuse_assignment(&mut self, var: VarId, later: &mut Expr) {
        let is_var = |place: &Expr| Mark::of(place) == Some(Mark::Var(var));
        if marks::any(
            |finder| finder.visit_expr_mut(later),
            |part| matches!(part, Expr::Assign(e) if is_var(&e.left)),
        ) {
            let message = "#[explicit_fsm] cannot let this assign to a variable that an earlier operand uses: bind the awaited value with `let` first";
            self.body.refuse(later.span(), message);
        }
    }

    /// Writes a place up to its last await.
    pub(super) fn place(&mut self, place: &mut Expr) {
        let awaiting = indices(place).into_iter().rposition(awaits);
        let root = places::root(place);
        if let (Some(Mark::Temp), [_, value]) = (Mark::of(root), &mut marks::inside(root)[..]) {
            if awaits(value) {
                **value = self.rest(take(value));
            }
        } else if awaits(root) {
            *root = self.rest(take(root));
        }
        let Some(last) = awaiting else { return };
        if last > 0 {
            let message = "#[explicit_fsm] cannot index twice when the second index awaits: bind the awaited value with `let` first";
            self.body.refuse(place.span(), message);
        }
        let mut bare = take(places::root(place));
        self.hold_place(&mut bare, true);
        self.fill_first(&mut bare);
        *places::root(place) = bare;
        let (start, index) = (Mark::of(places::root(place)), indices(place).swap_remove(last));
        if let Some(Mark::Var(var)) = start {
            self.refuse_assignment(var, index);
        }
        *index = self.rest(take(index));
    }

    /// `left += right` evaluates `right` first for primitive types, and `left` first for others.
    fn compound(&mut self, mut e: syn::ExprBinary) -> Expr {
        let (steps, indexed) = places::steps(&mut e.left);
        // Finding the place runs no code if it is a variable, or a field behind a reference.
        let is_direct = !indexed
            && match Mark::of(places::root(&mut e.left)) {
                Some(Mark::Var(var)) => {
                    steps.len() <= usize::from(self.body.vars[var].reference.is_some())
                }
                _ => false,
            };
        if awaits(&mut e.left) {
            if constant(&e.right) != Constant::Evident {
                let message = "#[explicit_fsm] cannot await on the left of this operator: bind the awaited value with `let` first";
                self.body.refuse(e.op.span(), message);
            }
            self.place(&mut e.left);
            return Expr::Binary(e);
        }
        if is_direct {
            *e.right = self.rest(take(&mut e.right));
            return Expr::Binary(e);
        }
        let (order, origin) = (self.body.new_type(), self.body.origin(&e.left));
        let target = self.operand("target", origin);
        self.body.vars[target].reference = Some(true);
        let (mut left, right_first) =
            (take(&mut e.left), marks::method(Mark::Type(order).expr(origin), "right_first", []));
        let left_type = self.body.new_type();
        let ghost_left = Mark::Ghost(left_type).expr(origin);
        self.hold_place(&mut left, true);
        let fill = marks::assign(
            self.body.place(target),
            Mark::Typed(left_type).around([marks::borrow(left, true)], origin),
        );
        self.out.push(Stmt::Run(syn::parse_quote!(if !#right_first { #fill; })));
        let ghost_right = self.typed(&mut e.right);
        let right = self.rest(take(&mut e.right));
        let right = self.store("operand", right, origin, Owner::Expression);
        let (fsm, order) = (&self.body.fsm, Mark::Type(order).expr(origin));
        self.out.push(Stmt::Ghost(
            syn::parse_quote!(#order.is(#fsm::ask(&(#ghost_left, #ghost_right)).order())),
        ));
        self.out.push(Stmt::Run(syn::parse_quote!(if #right_first { #fill; })));
        (*e.left, *e.right) =
            (marks::deref(self.body.operand(target), origin), self.body.operand(right));
        Expr::Binary(e)
    }

    fn await_point(&mut self, expr: Expr) -> Expr {
        let whole = self.body.origin(&expr);
        let Expr::Await(syn::ExprAwait { mut base, await_token, .. }) = expr else {
            unreachable!("the caller matched")
        };
        let (name, origin) = (self.name_of(&mut base), self.body.origin(&base));
        let mut value = if awaits(&mut base) { self.rest(*base) } else { *base };
        self.hold(&mut value);
        let value = self.unfold(value);
        let future = self.body.unnamed("future", Kind::Future, origin);
        self.point(
            Point { name, keyword: await_token.span, whole, future, output: future, mailbox: None },
            value,
        )
    }

    fn macro_point(&mut self, id: usize, call: Expr) -> Expr {
        self.park(id, &call);
        let (future, mailbox) = self.body.macros[id].child.expect("it was just parked");
        let (name, keyword) = crate::resolve::macros::name_of(&self.body.macros[id].original);
        let whole = self.body.origin(&call);
        self.point(
            Point { name, keyword, whole, future, output: future, mailbox: Some(mailbox) },
            call,
        )
    }

    fn point(&mut self, mut point: Point, future: Expr) -> Expr {
        if self.body.points.len() == crate::limits::AWAIT_POINTS {
            let message = format!(
                "this function has more than {} await points, which is past the limit of #[explicit_fsm]: split it",
                crate::limits::AWAIT_POINTS
            );
            self.body.refuse(point.keyword, message);
        }
        point.output = self.body.unnamed("output", Kind::Operand, point.whole);
        self.operands.push(point.output);
        self.out.push(Stmt::Await(self.body.points.len(), Box::new(future)));
        self.body.points.push(point);
        self.body.operand(self.body.points[self.body.points.len() - 1].output)
    }

    /// The last name of a function, a method or a variable in an awaited expression.
    fn name_of(&self, expr: &mut Expr) -> String {
        match (Mark::of(expr), expr) {
            (Some(Mark::Var(var)), _) => crate::tokens::unraw(&self.body.vars[var].ident),
            (Some(Mark::Macro(id) | Mark::AwaitingMacro(id)), _) => {
                crate::resolve::macros::name_of(&self.body.macros[id].original).0
            }
            (Some(_), _) => "block".to_owned(),
            (None, Expr::MethodCall(e)) => crate::tokens::unraw(&e.method),
            (None, Expr::Call(e)) => {
                let wraps = matches!(&*e.func, Expr::Path(f) if f.path.segments.iter().rev().map(|segment| segment.ident.to_string()).take(2).eq(["pin", "Box"]));
                match e.args.first_mut() {
                    Some(inner) if wraps => self.name_of(inner),
                    _ => self.name_of(&mut e.func),
                }
            }
            (
                None,
                Expr::Path(syn::ExprPath { path, .. }) | Expr::Struct(syn::ExprStruct { path, .. }),
            ) => path
                .segments
                .last()
                .map(|last| crate::tokens::unraw(&last.ident))
                .unwrap_or_default(),
            (None, Expr::Field(syn::ExprField { member: syn::Member::Named(name), .. })) => {
                crate::tokens::unraw(name)
            }
            (None, Expr::Await(e)) => self.name_of(&mut e.base),
            (None, Expr::Try(e)) => self.name_of(&mut e.expr),
            (None, Expr::Reference(e)) => self.name_of(&mut e.expr),
            (None, other) => {
                places::base(other).map_or("future".to_owned(), |base| self.name_of(base))
            }
        }
    }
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
