//! A `match` on a tuple that borrows one value and owns another.

use super::pattern::Scrutinee;
use super::scope::{Place, Until, Use};
use super::{Generator, Ty, Ty::*};
use crate::code::{STATEMENT, mark};

impl Generator {
    pub(super) fn tuple_match(&mut self) -> String {
        let ty = self.pick(&[Message, Message, Maybe, Reply, MaybePoint]);
        let (declaration, state) = self.supply(ty, Use::Change);
        let (loans, exclusive) = (self.scope.loans.len(), self.one_in(4));
        self.scope.lend(state.variable, exclusive, Until::Used);
        let mut elements = Vec::new();
        for _ in 0..1 + self.below(4) / 3 {
            let ty = self.pick(&[Message, Message, Maybe, Reply, Pair]);
            elements.push(Scrutinee::owned(self.value(ty), ty));
        }
        self.scope.release(loans, &[Until::Used]);
        let position = self.below(elements.len() + 1);
        elements.insert(position, Scrutinee::borrowed(state.clone(), ty, exclusive));

        let tested = 1 + self.below(3);
        let arms = self.one_of(tested + 1, |g, index| {
            let mut head = "_".to_owned();
            if index < tested {
                let patterns: Vec<_> = elements.iter().map(|each| g.likely_pattern(each)).collect();
                head = format!("({})", patterns.join(", "));
                if g.one_in(4) {
                    head += &g.guard(&elements[position], &head);
                }
            }
            let body = if g.one_in(2) { g.scoped(|g| g.block(None)) } else { g.pause() };
            let body = mark(STATEMENT, &body);
            format!("{head} => {{ {body} {} }}", g.change_after(&state, ty))
        });
        let elements: Vec<_> = elements.iter().map(|each| each.text.as_str()).collect();
        format!("{declaration}match ({}) {{ {} }};", elements.join(", "), arms.join(" "))
    }

    /// Mostly the first variant, which half of all values have.
    fn likely_pattern(&mut self, element: &Scrutinee) -> String {
        match self.below(6) {
            0 => self.alternative_pattern(element),
            1 => {
                let variant = self.below(element.variants());
                self.pattern(element, variant)
            }
            _ => self.pattern(element, 0),
        }
    }

    /// Stops using the references that the arm has bound, and gives their target another variant.
    fn change_after(&mut self, state: &Place, ty: Ty) -> String {
        for index in self.context.block..self.scope.variables.len() {
            if self.scope.variables[index].ty.borrows() {
                self.scope.retire(index);
            }
        }
        let places = self.scope.places(ty, Use::Assign);
        let Some(place) = places.iter().find(|place| place.text == state.text) else {
            return String::new();
        };
        self.scope.apply(place, Use::Assign);
        let value = match ty {
            _ if self.one_in(4) => self.leaf(ty),
            Message => "Message::Nothing".to_owned(),
            Reply => "Ok(Message::Nothing)".to_owned(),
            _ => "None".to_owned(),
        };
        let wait = if self.one_in(2) { self.pause() } else { String::new() };
        mark(STATEMENT, &format!("{} = {value};", place.text)) + &mark(STATEMENT, &wait)
    }
}
