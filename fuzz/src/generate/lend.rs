//! Borrows of plain data, most of which do not look like references where they are made.

use super::borrow::Life;
use super::scope::{Until, Use};
use super::types::{DATA, DATA_BORROWING};
use super::{Generator, Ty, Ty::*};
use crate::code::tight;

impl Generator {
    /// A call of a method whose result borrows from its receiver.
    pub(super) fn lending(&mut self, ty: Ty, usage: Use, name: &str, life: Life) -> Option<String> {
        let receiver = self.lender(ty, usage, life)?;
        Some(format!("{receiver}.{name}({})", self.argument(&receiver)))
    }

    /// A receiver that lives as long as the result of its method is needed.
    fn lender(&mut self, ty: Ty, usage: Use, life: Life) -> Option<String> {
        if self.one_in(5)
            && let Some(reference) = ty.reference(usage == Use::Change)
        {
            return Some(tight(self.borrow(reference, life.in_call())));
        }
        if life == Life::Statement {
            return Some(self.receiver(ty, usage));
        }
        Some(self.place(ty, usage)?.receiver().to_owned())
    }

    /// The productions of the references to plain data.
    pub(super) fn data_reference(&mut self, ty: Ty, life: Life) -> Option<String> {
        let ((target, exclusive), inner) = (ty.target()?, life.in_call());
        let usage = if exclusive { Use::Change } else { Use::Share };
        let owner = self.at_hand(DATA, usage);
        Some(match (ty, self.below(6)) {
            (IntRef, 0..=2) => self.lending(owner, usage, "number", life)?,
            (IntMut, 0..=2) => self.lending(owner, usage, "number_mut", life)?,
            (IntRef | IntMut, 3) => {
                let holder = tight(self.borrow(if exclusive { Edit } else { View }, inner));
                format!("{holder}.target({})", self.argument(&holder))
            }
            (IntRef, 4) => format!("&{}[0]", tight(self.borrow(Slice, inner))),
            (PointRef, 0) => format!("&{}.at", tight(self.borrow(StockRef, inner))),
            (PointMut, 0) => format!("&mut {}.at", tight(self.borrow(StockMut, inner))),
            _ => self.lending(target, usage, if exclusive { "bump" } else { "same" }, life)?,
        })
    }

    /// A slice, an iterator, or a struct that holds a reference.
    pub(super) fn holder(&mut self, ty: Ty, life: Life) -> String {
        let inner = life.in_call();
        let usage = if ty == Edit { Use::Change } else { Use::Share };
        let owner = self.at_hand(DATA, usage);
        let derived = match (ty, self.below(5)) {
            (_, 0) => self.pass_on(ty),
            (View, 1..=3) => self.lending(owner, usage, "view", life),
            (Edit, 1..=3) => self.lending(owner, usage, "edit", life),
            (Slice, 1) => self.lender(Row, usage, life).map(|row| row + ".as_slice()"),
            (Slice, 2) => self.lender(Row, usage, life).map(|row| format!("&{row}[1..]")),
            (Slice, 3) => Some(format!("std::slice::from_ref({})", self.borrow(IntRef, inner))),
            (Numbers, 1 | 2) => self.lender(Row, usage, life).map(|row| row + ".iter()"),
            _ => None,
        };
        derived.unwrap_or_else(|| match ty {
            View => format!("View({})", self.borrow(IntRef, life)),
            Edit => format!("Edit({})", self.borrow(IntMut, life)),
            Slice => format!("{} as &[usize]", tight(self.borrow(RowRef, life))),
            _ => format!("{}.iter()", tight(self.borrow(Slice, inner))),
        })
    }

    /// Copies or moves a variable that borrows. The loan on it keeps its own loans open.
    pub(super) fn pass_on(&mut self, ty: Ty) -> Option<String> {
        if matches!(ty, View | Slice) || matches!(ty.target(), Some((_, false))) {
            return Some(self.place(ty, Use::Share)?.text);
        }
        let place = self.place(ty, Use::Move)?;
        self.scope.apply(&place, Use::Change);
        Some(place.text)
    }

    /// Reads or writes through a variable that borrows.
    pub(super) fn use_borrower(&mut self) -> Option<String> {
        let ty = self.at_hand(DATA_BORROWING, Use::Share);
        let name = match ty.target() {
            Some((target, true)) => {
                let place = self.place(target, Use::Change)?;
                place.receiver().to_owned()
            }
            None if matches!(ty, Edit | Numbers) => self.place(ty, Use::Change)?.text,
            _ => self.place(ty, Use::Share)?.text,
        };
        Some(self.through(ty, &name))
    }

    /// An `Int` that logs what `borrower` points at.
    pub(super) fn through(&mut self, ty: Ty, borrower: &str) -> String {
        let argument = self.argument(borrower);
        match ty {
            View => format!("{borrower}.target({argument}).read(0)"),
            Edit => format!("changed({borrower}.0, {argument})"),
            Slice => format!("sum({borrower}, {argument})"),
            Numbers => format!("{borrower}.next().unwrap_or(&0).read({argument})"),
            _ if matches!(ty.target(), Some((_, true))) => {
                format!("{borrower}.bump({argument}).read(0)")
            }
            _ => format!("{borrower}.read({argument})"),
        }
    }

    /// Points a reference at an older variable.
    pub(super) fn repoint(&mut self) -> Option<String> {
        let ty = self.at_hand(&[IntRef, PointRef, StockRef, RowRef], Use::Assign);
        let reference = self.find(ty, Use::Assign)?;
        let target = self.find(ty.target()?.0, Use::Share)?;
        let repeats = reference.variable < self.scope.outside_loop.max(self.scope.frozen);
        if repeats || target.variable >= reference.variable {
            return None;
        }
        let loans = self.scope.loans.len();
        self.scope.apply(&target, Use::Share);
        self.scope.prolong(loans, Until::Dropped(reference.variable));
        Some(if self.one_in(2) {
            format!("{} = &{};", reference.text, target.text)
        } else {
            format!("{} = {}.same(0);", reference.text, target.receiver())
        })
    }

    /// The type of the items of a `for` loop over plain data, and what it iterates over.
    pub(super) fn data_iterable(&mut self) -> (Ty, String) {
        let (ty, item) = self.pick(&[(Row, Int), (Route, Point)]);
        let reference = |exclusive| item.reference(exclusive).expect("a type with references");
        match self.below(6) {
            0 => (item, self.operand(ty)),
            1 => (reference(false), format!("{}.iter()", self.receiver(ty, Use::Share))),
            2 => (reference(true), format!("{}.iter_mut()", self.receiver(ty, Use::Change))),
            3 => (reference(false), format!("&{}", self.seen(ty))),
            _ => {
                let ty = self.pick(&[Slice, Numbers]);
                (IntRef, tight(self.borrow(ty, Life::Statement)))
            }
        }
    }
}
