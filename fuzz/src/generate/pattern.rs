//! Scrutinees, and patterns that move or borrow their parts.

use super::scope::{Loan, Place, Until, Use, Variable};
use super::{Generator, Ty, Ty::*};
use crate::code::tight;

/// The type of a value in a pattern, and how far its bit in a mask is from that of the whole.
type Hole = (Ty, u8);

/// A pattern with `$` for each value in it. In a later alternative, `#` repeats the first of them.
type Shape = (&'static str, &'static [Hole]);

const ONE: &[Hole] = &[(Noisy, 1)];

pub struct Scrutinee {
    pub text: String,
    ty: Ty,
    /// The place matched, unless it is a temporary.
    place: Option<Place>,
    /// The most that a pattern may do with it.
    usage: Use,
    /// Whether it is a reference, so that names bind references without `ref`.
    by_reference: bool,
}

impl Scrutinee {
    /// A value that has been moved into a tuple.
    pub fn owned(text: String, ty: Ty) -> Self {
        Self { text, ty, place: None, usage: Use::Move, by_reference: false }
    }

    pub fn borrowed(place: Place, ty: Ty, exclusive: bool) -> Self {
        let (usage, operator) = if exclusive { (Use::Change, "&mut ") } else { (Use::Share, "&") };
        let text = format!("{operator}{}", place.text);
        Self { text, ty, place: Some(place), usage, by_reference: true }
    }

    /// Patterns with `|`. Where both sides match, a guard runs for each.
    fn alternatives(&self) -> &'static [Shape] {
        match self.ty {
            Message => &[
                ("(Message::Two($, _) | Message::One { only: # })", ONE),
                ("(Message::Two($, _) | Message::Two(_, #))", ONE),
            ],
            Reply => &[
                ("Ok(Message::Two(_, $) | Message::One { only: # })", ONE),
                ("(Ok(Message::Two($, _) | Message::Two(_, #)) | Err(#))", ONE),
            ],
            _ => self.shapes(),
        }
    }

    /// A pattern for each variant.
    fn shapes(&self) -> &'static [Shape] {
        const TWO: &[Hole] = &[(Noisy, 1), (Noisy, 2)];
        const INTS: &[Hole] = &[(Int, 1), (Int, 2)];
        match self.ty {
            Maybe => &[("Some($)", ONE), ("None", &[])],
            Message => &[
                ("Message::Two($, $)", TWO),
                ("Message::One { only: $ }", ONE),
                ("Message::Nothing", &[]),
            ],
            Reply => &[
                ("Ok(Message::Two($, $))", TWO),
                ("Ok(Message::One { only: $ })", ONE),
                ("Err($)", ONE),
                ("Ok($)", &[(Message, 1)]),
            ],
            Pair => &[("Pair { a: $, b: $ }", TWO)],
            Nest => &[(
                "Nest { pair: Pair { a: $, b: $ }, count: $, .. }",
                &[(Noisy, 2), (Noisy, 3), (Int, 5)],
            )],
            Tuple => &[("($, $)", TWO)],
            MaybePoint => &[
                ("Some(Point { x: $, y: 0..=99 })", &[(Int, 1)]),
                ("Some($)", &[(Point, 1)]),
                ("None", &[]),
            ],
            MaybeStock => &[("Some($)", &[(Stock, 1)]), ("None", &[])],
            Couple => &[("(0..=99, $)", &[(Int, 2)]), ("($, $)", INTS)],
            Point => &[("Point { x: $, y: $ }", INTS)],
            Stock => &[("Stock { at: $, count: $, .. }", &[(Point, 1), (Int, 2)])],
            Row => &[("[$, .., $]", INTS)],
            Route => &[("[$, Point { y: $, .. }]", &[(Point, 1), (Int, 2)])],
            Tagged => &[("($, $)", &[(Point, 1), (Noisy, 2)])],
            Parcel => &[(
                "Parcel { at: $, stock: $, name: $, boxed: $ }",
                &[(Point, 1), (Stock, 2), (Noisy, 3), (BoxedStock, 4)],
            )],
            _ => &[("[$, .., $]", TWO)],
        }
    }

    /// Whether it is a `&mut`, which stays in use through all the guards.
    pub fn is_exclusive(&self) -> bool {
        self.by_reference && self.usage == Use::Change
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
        let often = if self.wants_data() { Use::Share } else { Use::Move };
        let usage = self.pick(&[Use::Share, Use::Change, Use::Move, often, often]);
        let (ty, place) = (0..3)
            .find_map(|_| {
                let ty = self.at_hand(types, usage);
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
        let pointer = place.as_ref().and_then(|place| self.pointer(place, usage));
        let pointer = pointer.filter(|_| by_reference);
        let text = pointer.map_or_else(|| format!("{operator}{text}"), str::to_owned);
        Scrutinee { text, ty, place, usage, by_reference }
    }

    /// A pattern for one variant. Its bindings come into scope.
    pub(super) fn pattern(&mut self, scrutinee: &Scrutinee, variant: usize) -> String {
        self.fill(scrutinee, scrutinee.shapes()[variant])
    }

    pub(super) fn alternative_pattern(&mut self, scrutinee: &Scrutinee) -> String {
        let shape = self.pick(scrutinee.alternatives());
        self.fill(scrutinee, shape)
    }

    fn fill(&mut self, scrutinee: &Scrutinee, (shape, holes): Shape) -> String {
        let mut pieces = shape.split('$');
        let mut code = pieces.next().unwrap_or_default().to_owned();
        for (&hole, piece) in holes.iter().zip(pieces) {
            let binding = self.binding(scrutinee, hole);
            code += &binding;
            code += &piece.replace('#', &binding);
        }
        code
    }

    fn binding(&mut self, scrutinee: &Scrutinee, (ty, bit): Hole) -> String {
        if self.one_in(4) {
            return "_".to_owned();
        }
        let part = scrutinee.place.as_ref().map(|place| {
            let itself = 1 << place.mask.trailing_zeros();
            (place.variable, if place.mask == itself { itself } else { itself << bit })
        });
        // A field can be moved while another is borrowed.
        let movable = scrutinee.usage == Use::Move
            || self
                .scope
                .places(ty, Use::Move)
                .iter()
                .any(|place| Some((place.variable, place.mask)) == part && place.mask != 1);
        if !scrutinee.by_reference && (ty.is_copy() || movable) && !self.one_in(4) {
            if let Some((variable, mask)) = part.filter(|_| !ty.is_copy()) {
                self.scope.variables[variable].owned &= !mask;
            }
            return self.bind(ty);
        }
        let exclusive = scrutinee.usage == Use::Change;
        let Some(reference) = ty.reference(exclusive) else { return "_".to_owned() };
        if let Some((variable, mask)) = part {
            // A reference to the whole stays in use as long as one that came from it.
            let mask = if scrutinee.by_reference { u8::MAX } else { mask };
            let until = Until::Dropped(self.scope.variables.len());
            self.scope.loans.push(Loan { variable, mask, exclusive, until });
        }
        let keyword = match (scrutinee.by_reference, exclusive) {
            (true, _) => "",
            (false, true) => "ref mut ",
            (false, false) => "ref ",
        };
        let variable = self.variable(reference);
        format!("{keyword}{}", self.declare(Variable { mutable: false, ..variable }))
    }
}
