//! Scrutinees, and patterns that move or borrow their parts.

use super::scope::{Loan, Place, Until, Use};
use super::{Generator, Ty, Ty::*};
use crate::code::tight;

pub struct Scrutinee {
    pub text: String,
    ty: Ty,
    /// The place matched, unless it is a temporary.
    place: Option<Place>,
    /// The most that a pattern may do with it.
    usage: Use,
    /// Whether it is written with `&`, so that names bind references without `ref`.
    by_reference: bool,
}

impl Scrutinee {
    /// A pattern for each variant, with `$` for each value in it.
    fn shapes(&self) -> &'static [&'static str] {
        match self.ty {
            Maybe => &["Some($)", "None"],
            Message => &["Message::Two($, $)", "Message::One { only: $ }", "Message::Nothing"],
            Pair => &["Pair { a: $, b: $ }"],
            Nest => &["Nest { pair: Pair { a: $, b: $ }, .. }"],
            Tuple => &["($, $)"],
            _ => &["[$, .., $]"],
        }
    }

    pub fn variants(&self) -> usize {
        self.shapes().len()
    }

    pub fn variable(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.variable)
    }
}

impl Generator {
    pub(super) fn scrutinee(&mut self, types: &[Ty]) -> Scrutinee {
        let usage = self.pick(&[Use::Share, Use::Change, Use::Move, Use::Move, Use::Move]);
        let (ty, place) = (0..3)
            .find_map(|_| {
                let ty = self.pick(types);
                Some((ty, Some(self.find(ty, usage)?)))
            })
            .unwrap_or_else(|| (self.pick(types), None));
        let text = place.as_ref().map_or_else(|| tight(self.fresh(ty)), |place| place.text.clone());
        let by_reference = usage != Use::Move && self.one_in(2);
        let operator = match usage {
            Use::Share if by_reference => "&",
            Use::Change if by_reference => "&mut ",
            _ => "",
        };
        Scrutinee { text: format!("{operator}{text}"), ty, place, usage, by_reference }
    }

    /// A pattern for one variant. Its bindings come into scope.
    pub(super) fn pattern(&mut self, scrutinee: &Scrutinee, variant: usize) -> String {
        let mut pieces = scrutinee.shapes()[variant].split('$');
        let mut code = pieces.next().unwrap_or_default().to_owned();
        for (field, piece) in pieces.enumerate() {
            code += &self.binding(scrutinee, field);
            code += piece;
        }
        code
    }

    fn binding(&mut self, scrutinee: &Scrutinee, field: usize) -> String {
        if self.one_in(4) {
            return "_".to_owned();
        }
        let (ty, keyword) = match scrutinee.usage {
            Use::Move if !self.one_in(5) => (Noisy, ""),
            Use::Change => (Mut, "ref mut "),
            _ => (Ref, "ref "),
        };
        if let Some(place) = &scrutinee.place {
            let variable = place.variable;
            if ty == Noisy {
                // The fields of a struct have the bits after its own.
                let itself = 1 << place.mask.trailing_zeros();
                let skipped = if scrutinee.ty == Nest { 2 } else { 1 };
                let moved = if place.mask == itself { itself } else { itself << (skipped + field) };
                self.scope.variables[variable].owned &= !moved;
            } else {
                let until = Until::Dropped(self.scope.variables.len());
                self.scope.loans.push(Loan { variable, exclusive: ty == Mut, until });
            }
        }
        let mut variable = self.variable(ty);
        variable.mutable &= ty == Noisy;
        format!("{}{}", if scrutinee.by_reference { "" } else { keyword }, self.declare(variable))
    }
}
