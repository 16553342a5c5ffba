//! Closures that take one field of a variable, and methods of a field that take a closure.

use super::scope::{Place, Until, Use};
use super::{Generator, Ty, Ty::*};

impl Generator {
    pub(super) fn field_capture(&mut self) -> String {
        let owner = self.pick(&[Pair, Pair, Tuple, Nest, Nest, Parcel, Tagged]);
        let (declaration, _) = self.supply(owner, Use::Move);
        let (ty, loans) = (self.pick(&[Job, Job, Once, Again]), self.scope.loans.len());
        let value = if ty == Job { self.async_block(Int) } else { self.closure(Int, ty == Once) };
        let used = match ty {
            Job if !self.context.awaits => None,
            _ if self.one_in(2) => None,
            Job => Some(format!("({value}).await;")),
            _ => Some(format!("call({value});")),
        };
        let statement = used.unwrap_or_else(|| {
            self.scope.prolong(loans, Until::Dropped(self.scope.variables.len()));
            format!("let {} = {value};", self.bind(ty))
        });
        format!("{declaration}{statement} {}", self.pause())
    }

    pub(super) fn field_method(&mut self) -> String {
        let (ty, usage, method) = self.pick(&[
            (Maybe, Use::Move, "unwrap_or_else(#)"),
            (Maybe, Use::Move, "map_or_else(#, |it| it.then(1))"),
            (Maybe, Use::Move, "ok_or_else(#).unwrap_or_else(|error| error)"),
            (Maybe, Use::Move, "map(|it| it.then(1)).unwrap_or_else(#)"),
            (Maybe, Use::Change, "get_or_insert_with(#).child(0)"),
            (Noisy, Use::Move, "spend_on(#)"),
            (Noisy, Use::Share, "lend_to(#)"),
        ]);
        let found = self.find(ty, usage).filter(|place| self.is_plain_field(place));
        let (declaration, field) = match found {
            Some(field) => (String::new(), field),
            None => {
                let (declaration, nest) = self.or_declare(None, Nest);
                let mut fields = self.scope.places(ty, usage).into_iter();
                (
                    declaration,
                    fields.rfind(|field| field.variable == nest.variable).expect("a field"),
                )
            }
        };
        self.scope.apply(&field, usage);
        let method = method.replace('#', &self.closure(Noisy, true));
        let mut value = format!("{}.{method}", field.text);
        if self.one_in(3) {
            value = self.awaited(&value);
        }
        format!("{declaration}let {} = {value}; {}", self.bind(Noisy), self.pause())
    }

    /// Whether a closure captures this place by itself, and not the variable that it is part of.
    pub(super) fn is_plain_field(&self, place: &Place) -> bool {
        let owner: Ty = self.scope.variables[place.variable].ty;
        matches!(owner, Pair | Tuple | Nest | Parcel | Tagged)
            && !place.is_variable()
            && !place.text.contains('*')
    }
}
