//! A borrow checker in miniature. It allows less than rustc does, so what it allows compiles.

use super::parts::{Access, Part};
use super::types::Ty;

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub ty: Ty,
    pub mutable: bool,
    pub movable: bool,
    /// The parts that are there on every path to this point.
    pub owned: u8,
}

/// How long a loan lasts.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    /// The end of the innermost expression whose value borrows nothing.
    Used,
    StatementEnds,
    /// The end of the scope of this variable.
    Dropped(usize),
}

pub struct Loan {
    pub variable: usize,
    /// The parts that are lent.
    pub mask: u8,
    pub exclusive: bool,
    pub until: Until,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Share,
    Change,
    Move,
    Assign,
}

#[derive(Clone)]
pub struct Place {
    pub variable: usize,
    pub text: String,
    pub mask: u8,
}

impl Place {
    pub fn is_variable(&self) -> bool {
        self.text.chars().all(char::is_alphanumeric)
    }

    /// The place as the receiver of a method, which needs no `*`.
    pub fn receiver(&self) -> &str {
        self.text.trim_start_matches('*')
    }
}

/// What each variable owns at some point.
pub type Owned = Vec<u8>;

#[derive(Default)]
pub struct Scope {
    pub variables: Vec<Variable>,
    pub loans: Vec<Loan>,
    /// Variables before this one are outside the innermost loop: what moves them must refill them.
    pub outside_loop: usize,
    /// Variables before this one cannot be moved at all here.
    pub frozen: usize,
}

impl Scope {
    pub fn is_visible(&self, index: usize) -> bool {
        self.variables[index + 1..].iter().all(|later| later.name != self.variables[index].name)
    }

    fn allows(&self, index: usize, part: &Part, usage: Use) -> bool {
        let variable = &self.variables[index];
        let has = |mask: u8| variable.owned & mask == mask;
        let mut loans =
            self.loans.iter().filter(|loan| loan.variable == index && loan.mask & part.mask != 0);
        let through = matches!(variable.ty.target(), Some((_, true))) && part.within != 0;
        let writable = (variable.mutable || through) && part.access >= Access::Write;
        if loans.any(|loan| loan.exclusive || usage != Use::Share) {
            return false;
        }
        match usage {
            Use::Share => has(part.mask),
            Use::Change => has(part.mask) && writable,
            Use::Assign => has(part.within) && writable,
            Use::Move => {
                let refillable = variable.mutable && !variable.ty.borrows();
                has(part.mask)
                    && part.access == Access::Own
                    && variable.movable
                    && index >= self.frozen
                    && (index >= self.outside_loop || refillable)
            }
        }
    }

    fn place(&self, index: usize, part: &Part) -> Place {
        let text = part.path.replace('$', &self.variables[index].name);
        Place { variable: index, text, mask: part.mask }
    }

    /// Every place of this type that can be used in this way.
    pub fn places(&self, ty: Ty, usage: Use) -> Vec<Place> {
        let mut places = Vec::new();
        for index in (0..self.variables.len()).filter(|&index| self.is_visible(index)) {
            let parts = self.variables[index].ty.parts();
            let fit = parts.iter().filter(|part| part.ty == ty && self.allows(index, part, usage));
            places.extend(fit.map(|part| self.place(index, part)));
        }
        places
    }

    pub fn apply(&mut self, place: &Place, usage: Use) {
        let variable = place.variable;
        match usage {
            Use::Move => self.variables[variable].owned &= !place.mask,
            Use::Assign => self.variables[variable].owned |= place.mask,
            Use::Share | Use::Change => {
                let (mask, exclusive) = (place.mask, usage == Use::Change);
                self.loans.push(Loan { variable, mask, exclusive, until: Until::Used });
            }
        }
    }

    /// Lends all of a variable.
    pub fn lend(&mut self, variable: usize, exclusive: bool, until: Until) {
        self.loans.push(Loan { variable, mask: u8::MAX, exclusive, until });
    }

    /// Makes the loans from `first` on that no variable holds last until `until`.
    pub fn prolong(&mut self, first: usize, until: Until) {
        for loan in &mut self.loans[first..] {
            if !matches!(loan.until, Until::Dropped(_)) {
                loan.until = until;
            }
        }
    }

    /// Ends the loans from `first` on that last until one of `ends`.
    pub fn release(&mut self, first: usize, ends: &[Until]) {
        self.loans.extract_if(first.., |loan| ends.contains(&loan.until)).for_each(drop);
    }

    /// Stops using a reference, which frees what it borrowed.
    pub fn retire(&mut self, index: usize) {
        let variable = &mut self.variables[index];
        (variable.owned, variable.mutable) = (0, false);
        self.loans.retain(|loan| loan.until != Until::Dropped(index));
    }

    /// Ends the scope of the variables from `first` on.
    pub fn leave(&mut self, first: usize) {
        self.variables.truncate(first);
        self.loans.retain(|loan| {
            loan.variable < first && !matches!(loan.until, Until::Dropped(by) if by >= first)
        });
    }

    pub fn owned(&self) -> Owned {
        self.variables.iter().map(|variable| variable.owned).collect()
    }

    pub fn restore(&mut self, owned: &Owned) {
        self.variables.iter_mut().zip(owned).for_each(|(variable, mask)| variable.owned = *mask);
    }

    /// Joins another path into this one.
    pub fn meet(&mut self, other: &Owned) {
        self.variables.iter_mut().zip(other).for_each(|(variable, mask)| variable.owned &= mask);
    }

    /// The places to assign so that all of `wanted` is there again. They count as assigned.
    pub fn refill(&mut self, wanted: &Owned) -> Vec<(Place, Ty)> {
        let mut places = Vec::new();
        for (index, wanted) in wanted.iter().enumerate() {
            for part in self.variables[index].ty.parts() {
                let itself = 1 << part.mask.trailing_zeros();
                if wanted & !self.variables[index].owned & itself != 0 {
                    self.variables[index].owned |= part.mask;
                    places.push((self.place(index, &part), part.ty));
                }
            }
        }
        places
    }
}
