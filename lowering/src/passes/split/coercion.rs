//! Gives the value of a branch that awaits the type that its context expects.
//!
//! The arms fill a variable long before rustc sees where that is used. So the context is
//! type-checked ahead, from the outside in, and each arm is coerced as it was in the source.
//!
//! ```text
//! return Ok(if c { Box::new(a.await) } else { b })
//!   =>   type-only: return Ok(T); type-only: value = T; if c { await a; value = Box::new(output) } else { value = b }
//! ```

use super::Splitter;
use crate::ir::body::{Body, Kind};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, awaits, diverges};
use crate::ir::places::{self, Usage, operands};
use crate::ir::{Dest, Stmt};
use crate::passes::ends::block_of;
use proc_macro2::Span;
use syn::{Expr, parse_quote};

/// Where the expected type of an expression comes from.
#[derive(Clone)]
pub enum Expected {
    Numbered(usize),
    Written(Box<syn::Type>),
    Output,
    /// The left side of an assignment.
    Place(Box<Expr>),
}

impl Expected {
    /// Type-only code in which `value` is coerced to the type.
    pub fn coerce(&self, value: Expr, body: &Body) -> Stmt {
        let fsm = &body.fsm;
        Stmt::TypeOnly(Box::new(match self {
            Self::Numbered(ty) => Mark::Typed(*ty).around([value], Span::call_site()),
            Self::Written(ty) => parse_quote!(#fsm::identity::<#ty>(#value)),
            Self::Output => parse_quote!(return #value),
            Self::Place(place) => marks::assign((**place).clone(), value),
        }))
    }
}

/// Adds the expressions that give a branch or a block its value. Says whether those are all.
fn tails<'e>(expr: &'e mut Expr, found: &mut Vec<&'e mut Expr>) -> bool {
    fn of_block<'e>(block: &'e mut syn::Block, found: &mut Vec<&'e mut Expr>) -> bool {
        match block.stmts.last_mut() {
            Some(syn::Stmt::Expr(tail, None)) => tails(tail, found),
            _ => true,
        }
    }
    match expr {
        Expr::Paren(e) => tails(&mut e.expr, found),
        Expr::Block(e) => of_block(&mut e.block, found) && e.label.is_none(),
        Expr::Unsafe(e) => of_block(&mut e.block, found),
        Expr::If(e) => {
            of_block(&mut e.then_branch, found)
                & e.else_branch.as_mut().is_none_or(|(_, other)| tails(other, found))
        }
        Expr::Match(e) => {
            e.arms.iter_mut().fold(true, |all, arm| tails(&mut arm.body, found) & all)
        }
        Expr::Loop(_) => false,
        _ => {
            found.extend((!diverges(expr)).then_some(expr));
            true
        }
    }
}

/// Whether an expression gives neither a value nor a type, as `{ return; 0u8 }` does.
pub fn only_diverges(expr: &mut Expr) -> bool {
    let mut found = Vec::new();
    diverges(expr) && tails(expr, &mut found) && found.is_empty()
}

/// Whether an expression is a branch with several values that may be of different types.
fn may_coerce(expr: &mut Expr) -> bool {
    let is_no_pointer = |tail: &&mut Expr| match &**tail {
        Expr::Lit(e) => matches!(
            e.lit,
            syn::Lit::Int(_) | syn::Lit::Float(_) | syn::Lit::Bool(_) | syn::Lit::Char(_)
        ),
        other => matches!(other, Expr::Binary(_)) || super::is_unit(other),
    };
    let mut found = Vec::new();
    let is_complete = tails(expr, &mut found);
    (!is_complete || found.len() > 1) && !found.iter().any(is_no_pointer)
}

/// A string in a later arm is the type that the earlier arms are coerced to.
pub fn evident_type(branch: &mut Expr, expected: Option<Expected>) -> Option<Expected> {
    let is_string =
        |tail: &&mut Expr| matches!(**tail, Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(_), .. }));
    let mut found = Vec::new();
    tails(branch, &mut found);
    match expected {
        None | Some(Expected::Numbered(_)) if found.iter().position(is_string) > Some(0) => {
            Some(Expected::Written(parse_quote!(&::core::primitive::str)))
        }
        other => other,
    }
}

/// Whether a call makes a pointer that may be unsized afterwards, so that the type which is expected
/// of it says nothing about its argument.
fn may_be_unsized(call: &Expr) -> bool {
    let Expr::Call(syn::ExprCall { func, .. }) = call else { return false };
    let Expr::Path(callee) = &**func else { return false };
    let owner = callee.path.segments.iter().rev().nth(1);
    owner.is_some_and(|owner| ["Box", "Rc", "Arc", "Pin"].iter().any(|name| owner.ident == name))
}

impl Splitter<'_, '_> {
    /// Whether the type that is expected of an expression may decide that of a branch which awaits.
    pub(super) fn needs_type(&self, expr: &mut Expr) -> bool {
        let nests = super::branches::is_branch(expr) || block_of(expr).is_some();
        if !awaits(expr) || matches!(expr, Expr::Binary(_) | Expr::While(_) | Expr::ForLoop(_)) {
            return false;
        }
        if nests || matches!(expr, Expr::Paren(_)) {
            let mut found = Vec::new();
            return may_coerce(expr) || {
                tails(expr, &mut found);
                found.into_iter().any(|tail| self.needs_type(tail))
            };
        }
        let passes_it_on = matches!(Mark::of(expr), None | Some(Mark::Typed(_)))
            && matches!(
                expr,
                Expr::Call(_)
                    | Expr::MethodCall(_)
                    | Expr::Struct(_)
                    | Expr::Tuple(_)
                    | Expr::Array(_)
            );
        passes_it_on
            && !may_be_unsized(expr)
            && operands(expr, self.body)
                .into_iter()
                .any(|(operand, usage)| usage == Usage::Value && self.needs_type(operand))
    }

    pub(super) fn expected_by(&self, dest: Dest) -> Option<Expected> {
        match dest {
            Dest::Return => Some(Expected::Output),
            Dest::Var(var) => self.expected.get(&var).cloned(),
            Dest::Discard | Dest::Unit => None,
        }
    }

    /// What `return` or an assignment expects of its value. Type-only code counts as a use of the
    /// variables in it, so it names only a place behind a reference, which cannot be moved from.
    pub(super) fn expected_in(&self, expr: &mut Expr) -> Option<Expected> {
        let Expr::Assign(syn::ExprAssign { left, .. }) = expr else {
            return matches!(expr, Expr::Return(_)).then_some(Expected::Output);
        };
        let Some(Mark::Var(var)) = Mark::of(places::root(left)) else { return None };
        let (declared, (steps, indexed)) = (&self.body.vars[var], places::steps(left));
        match (indexed, steps.is_empty()) {
            (true, _) => None,
            (_, true) if declared.kind == Kind::Operand => self.expected_by(Dest::Var(var)),
            (_, true) => declared.ty.clone().map(|ty| Expected::Written(Box::new(ty))),
            (_, false) => declared.reference.map(|_| Expected::Place(left.clone())),
        }
    }

    /// Gives the variable that takes the value of `branch` the expected type.
    pub(super) fn expect(&mut self, value: VarId, branch: &mut Expr, expected: Expected) {
        if let Expected::Written(ty) = &expected {
            self.body.vars[value].ty = Some((**ty).clone());
        } else if may_coerce(branch) {
            let type_only = Mark::TypeOnly(self.body.new_type()).expr(Span::call_site());
            self.out.push(expected.coerce(type_only.clone(), self.body));
            self.out
                .push(Stmt::TypeOnly(Box::new(marks::assign(self.body.place(value), type_only))));
        }
        self.expected.insert(value, expected);
    }
}
