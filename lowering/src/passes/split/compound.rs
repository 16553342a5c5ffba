//! Splits `+=` and its relatives, which evaluate the right side first for primitive types, and the
//! left side first for others. Both orders are written, and rustc says which of them holds.
//!
//! ```text
//! a[i] += f().await    =>   if left first { &mut a[i] }; await f(); if right first { &mut a[i] }; ..
//! *f().await += b()    =>   if right first { b() }; await f(); if left first { b() }; ..
//! ```

use super::Splitter;
use super::operands::Owner;
use crate::ir::body::MacroKind;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, awaits, take};
use crate::ir::places::{self, Constant, constant};
use crate::ir::{Dest, Stmt};
use crate::passes::resolve::macros::temporaries_may_outlive;
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{Expr, parse_quote, parse_quote_spanned};

/// The numbered types of the order, of a borrow of the left side, and of the right side.
#[derive(Clone, Copy)]
struct Types {
    order: usize,
    left: usize,
    right: usize,
}

impl Types {
    fn order(self) -> Expr {
        Mark::Type(self.order).expr(Span::call_site())
    }

    fn right_first(self) -> Expr {
        marks::method(self.order(), "right_first", [])
    }
}

impl Splitter<'_, '_> {
    pub(super) fn compound(&mut self, mut e: syn::ExprBinary) -> Expr {
        let left_awaits = awaits(&mut e.left);
        let is_apart = is_apart(&mut e.right, &mut e.left);
        // A field may lie behind a `Deref`, which must run in its turn.
        let is_inert = self.is_fixed(&mut e.right) || is_apart && Mark::of(&e.right).is_some();
        if left_awaits && is_inert {
            self.place(&mut e.left);
        } else if !left_awaits
            && self.is_direct(&mut e.left)
            && !self.may_assign_way(&mut e.left, &mut e.right)
        {
            *e.right = self.rest(take(&mut e.right));
        } else if self.body.options.plain && !left_awaits {
            self.right_first(&mut e);
        } else {
            let [order, left, right] = [(); 3].map(|()| self.body.new_type());
            let (types, origin) = (Types { order, left, right }, self.body.origin(&e.left));
            let has_one_order =
                matches!(*e.right, Expr::Reference(_)) || !self.can_copy(&mut e.right);
            let (left, right) = (take(&mut e.left), take(&mut e.right));
            let (target, value) = match left_awaits {
                false => self.awaiting_right(left, right, types),
                true if has_one_order => self.in_one_order(left, right, types, e.op.span()),
                true => self.awaiting_left(left, right, types, is_apart),
            };
            (*e.left, *e.right) =
                (marks::deref(self.body.operand(target), origin), self.body.operand(value));
        }
        Expr::Binary(e)
    }

    /// The plain form has only the order of primitive types, and rustc confirms that it holds.
    fn right_first(&mut self, e: &mut syn::ExprBinary) {
        let (left, right) = (e.left.clone(), self.typed(&mut e.right));
        *e.right = self.rest(take(&mut e.right));
        let (fsm, span) = (self.runtime_at(e.op.span()), e.op.span());
        let check =
            parse_quote_spanned!(span=> #fsm::require_primitive_operands(&raw const #left, #right));
        self.out.push(Stmt::TypeOnly(check));
    }

    /// Whether an expression has one value whenever it is evaluated, and cannot panic.
    fn is_fixed(&self, expr: &mut Expr) -> bool {
        let is_path = |part: &Expr| matches!(part, Expr::Path(_));
        constant(expr) == Constant::Evident
            && (!marks::any(|finder| finder.visit_expr_mut(expr), is_path)
                || is_path(expr) && !self.may_change(expr, &mut []).0)
    }

    /// Whether finding a place runs no code: it is a variable, or a field behind a reference.
    fn is_direct(&self, place: &mut Expr) -> bool {
        let (steps, indexed) = places::steps(place);
        let Some(Mark::Var(var)) = Mark::of(places::root(place)) else { return false };
        !indexed && steps.len() <= usize::from(self.body.vars[var].reference.is_some())
    }

    /// Whether an expression is likely to compile if it is written twice: it neither awaits nor moves
    /// a variable. It must have no macro that gets a slot.
    fn can_copy(&self, expr: &mut Expr) -> bool {
        let is_variable = |argument: &Expr| matches!(Mark::of(argument), Some(Mark::Var(_)));
        let is_unique = |part: &Expr| match (Mark::of(part), part) {
            (Some(Mark::Macro(id)), _) => {
                let call = &self.body.macros[id];
                call.kind != MacroKind::Tidy || temporaries_may_outlive(&call.original)
            }
            (None, Expr::Call(e)) => e.args.iter().any(is_variable),
            (_, Expr::MethodCall(e)) => e.method.to_string().starts_with("into"),
            _ => false,
        };
        !awaits(expr) && !marks::any(|finder| finder.visit_expr_mut(expr), is_unique)
    }

    /// Returns the borrow of the left side, and the value of the right side.
    fn awaiting_right(&mut self, left: Expr, right: Expr, types: Types) -> (VarId, VarId) {
        let (fsm, order, right_first) = (self.body.fsm.clone(), types.order(), types.right_first());
        let origin = self.body.origin(&left);
        // Each order has temporaries of its own, as they drop in the order of their creation.
        let mut first = Mark::Typed(types.left).around([self.borrow_target(left.clone())], origin);
        if let Some(&future) = self.body.futures(&mut first).first() {
            let message = "#[explicit_fsm] cannot call this macro on the left of an operator whose right side awaits: bind the awaited value with `let` first";
            self.body.refuse(self.body.vars[future].origin, message);
        }
        let early = self.target(parse_quote!(#fsm::keep_left(#order, if #right_first { #fsm::None } else { #fsm::Some(#first) })), origin);
        let right_origin = self.body.origin(&right);
        let right = self.rest(Mark::Typed(types.right).around([right], right_origin));
        let value = self.store("operand", right, origin, Owner::Expression);
        self.ask_order(types);
        let (early, last) = (self.body.operand(early), self.borrow_target(left));
        (
            self.target(
                parse_quote!(if #right_first { #last } else { #fsm::kept_left(#order, #early) }),
                origin,
            ),
            value,
        )
    }

    /// The same, where the left side awaits and the right side is written once. A borrow is no
    /// primitive type. Anything else is taken for one, and rustc confirms that.
    fn in_one_order(
        &mut self,
        left: Expr,
        right: Expr,
        types: Types,
        operator: Span,
    ) -> (VarId, VarId) {
        let (origin, right_origin) = (self.body.origin(&left), self.body.origin(&right));
        let write_left = |this: &mut Self| {
            let borrow = this.awaited_target(left, types);
            this.target(borrow, origin)
        };
        let is_borrow = matches!(right, Expr::Reference(_));
        let write_right = |this: &mut Self| {
            let value = Mark::Typed(types.right).around([this.held_value(right)], right_origin);
            this.store("operand", value, right_origin, Owner::Expression)
        };
        if is_borrow {
            let (target, value) = (write_left(self), write_right(self));
            self.ask_order(types);
            return (target, value);
        }
        let (value, target) = (write_right(self), write_left(self));
        self.ask_order(types);
        let (fsm, order) = (self.runtime_at(operator), Mark::Type(types.order).expr(operator));
        self.out.push(Stmt::TypeOnly(
            parse_quote_spanned!(operator=> #fsm::require_right_first(#fsm::identity(#order))),
        ));
        (target, value)
    }

    /// The same, where the left side awaits between two copies of the right side. Of a field that
    /// `is_apart`, the first copy only reads, so that the second may move it.
    fn awaiting_left(
        &mut self,
        left: Expr,
        right: Expr,
        types: Types,
        is_apart: bool,
    ) -> (VarId, VarId) {
        let (origin, right_origin) = (self.body.origin(&left), self.body.origin(&right));
        let call = |this: &Self, name, value| marks::call(this.body.runtime(name), [value], origin);
        let early = self.operand("early", right_origin);
        let then = self.list(|this| {
            let mut value = this.held_value(right.clone());
            if is_apart {
                let read = [types.order(), marks::borrow(value, false)];
                value = marks::call(this.body.runtime("read_right"), read, right_origin);
            }
            let value = Mark::Typed(types.right).around([value], right_origin);
            this.deliver(call(this, "Some", value), Dest::Var(early));
        });
        let otherwise = self.list(|this| this.deliver(this.body.runtime("None"), Dest::Var(early)));
        self.out.push(Stmt::If { condition: Box::new(types.right_first()), then, otherwise });
        let borrow = self.awaited_target(left, types);
        let target = self.target(borrow, origin);
        self.ask_order(types);
        let (value, evaluated) = (
            self.operand("operand", right_origin),
            call(self, "evaluated", self.body.operand(early)),
        );
        if is_apart {
            // As one expression, both orders are in the checked copy.
            let right_first = types.right_first();
            let either = parse_quote!(if #right_first { #evaluated } else { #right });
            self.deliver(either, Dest::Var(value));
            return (target, value);
        }
        let then = self.list(|this| this.deliver(evaluated, Dest::Var(value)));
        let otherwise = self.list(|this| {
            let right = this.held_value(right);
            this.deliver(right, Dest::Var(value));
        });
        self.out.push(Stmt::If { condition: Box::new(types.right_first()), then, otherwise });
        (target, value)
    }

    fn awaited_target(&mut self, mut left: Expr, types: Types) -> Expr {
        let origin = self.body.origin(&left);
        self.place(&mut left);
        Mark::Typed(types.left).around([self.borrow_target(left)], origin)
    }

    fn borrow_target(&mut self, mut left: Expr) -> Expr {
        self.hold_place(&mut left, true);
        marks::borrow(left, true)
    }

    fn target(&mut self, borrow: Expr, origin: Span) -> VarId {
        let var = self.store("target", borrow, origin, Owner::Expression);
        self.body.vars[var].reference = Some(true);
        var
    }

    fn ask_order(&mut self, types: Types) {
        let (fsm, order) = (&self.body.fsm, types.order());
        let [type_only_left, type_only_right] =
            [types.left, types.right].map(|ty| Mark::TypeOnly(ty).expr(Span::call_site()));
        self.out.push(Stmt::TypeOnly(
            syn::parse_quote!(#order.is(#fsm::ask(&(#type_only_left, #type_only_right)).order())),
        ));
    }
}

/// Whether `right` is a variable, or a field of one, that evaluating `left` cannot change.
fn is_apart(right: &mut Expr, left: &mut Expr) -> bool {
    let (steps, indexed) = places::steps(right);
    let start @ Some(Mark::Var(_)) = Mark::of(places::root(right)) else { return false };
    let mut is_used = false;
    marks::descend(left, &mut |part| {
        is_used |= Mark::of(part) == start;
        true
    });
    !is_used && !indexed && !steps.contains(&places::Step::Deref)
}
