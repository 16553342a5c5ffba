//! Struct update, which moves or copies from its base only the fields that are left out.

use super::scope::{Place, Use};
use super::{Generator, Ty, Ty::*};

fn fields(ty: Ty) -> &'static [(&'static str, Ty)] {
    match ty {
        Pair => &[("a", Noisy), ("b", Noisy)],
        Nest => &[("pair", Pair), ("spare", Maybe), ("count", Int)],
        Ticket => &[("name", Noisy), ("number", Int)],
        Lease => &[("id", Int), ("retries", Int)],
        _ => &[("at", Point), ("stock", Stock), ("name", Noisy), ("boxed", BoxedStock)],
    }
}

impl Generator {
    pub(super) fn let_updated(&mut self) -> String {
        let ty = self.pick(&[Pair, Nest, Nest, Ticket, Lease, Lease, Parcel]);
        let (mut declaration, _) = self.supply(ty, Use::Share);
        if ty == Lease {
            // The comparison of logs expects a line of creation for each drop.
            declaration += "record(\"new lease\"); ";
        }
        let mut written = Vec::new();
        let mut left_out = Vec::new();
        for &(name, field) in fields(ty) {
            // Nothing can be moved out of a value that has a destructor.
            if self.one_in(2) || ty == Ticket && !field.is_copy() {
                written.push((name, field));
            } else {
                left_out.push((name, field));
            }
        }
        self.rng.shuffle(&mut written);
        let written: String = written
            .iter()
            .map(|&(name, field)| format!("{name}: {}, ", self.value(field)))
            .collect();
        let base = match self.below(6) {
            0 => Some("Default::default()".to_owned()),
            1 => None,
            _ => self.base(ty, &left_out),
        };
        let base = base.unwrap_or_else(|| self.fresh(ty));
        let mut value = format!("{} {{ {written}..{base} }}", ty.written());
        if self.one_in(3) {
            value = self.awaited(&value);
        }
        format!("{declaration}let {} = {value}; {}", self.bind(ty), self.pause())
    }

    /// A place that can give up these fields. It keeps the others.
    fn base(&mut self, ty: Ty, left_out: &[(&str, Ty)]) -> Option<String> {
        let base = self.find(ty, Use::Share)?;
        let moved = left_out.iter().filter(|(_, field)| !field.is_copy()).map(|&(name, field)| {
            let text = format!("{}.{name}", base.text);
            self.scope.places(field, Use::Move).into_iter().find(|place| place.text == text)
        });
        for place in moved.collect::<Option<Vec<Place>>>()? {
            self.scope.apply(&place, Use::Move);
        }
        Some(base.text)
    }
}
