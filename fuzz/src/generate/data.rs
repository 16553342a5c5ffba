//! Values without a destructor. A machine may reuse their bytes as soon as it thinks them dead.

use super::borrow::Life;
use super::scope::{Place, Use};
use super::types::{DATA, DATA_BORROWING, HOLDERS, OWNING};
use super::{Generator, Ty, Ty::*};
use crate::code::{STATEMENT, mark, tight};

impl Generator {
    /// Whether the next choice is to be among plain data.
    pub(super) fn wants_data(&mut self) -> bool {
        self.below(4) < self.data_share
    }

    /// A type that borrows nothing.
    pub(super) fn owning(&mut self) -> Ty {
        let data = if self.one_in(5) { HOLDERS } else { DATA };
        let types = if self.wants_data() { data } else { OWNING };
        self.pick(types)
    }

    /// One of these types, and mostly one that has a place to use in this way.
    pub(super) fn at_hand(&mut self, types: &[Ty], usage: Use) -> Ty {
        let mut found = types.to_vec();
        found.retain(|&ty| !self.scope.places(ty, usage).is_empty());
        let any = found.is_empty() || self.one_in(5);
        self.pick(if any { types } else { &found })
    }

    /// A call of a method of `Data`, which takes its receiver in this way.
    pub(super) fn method(&mut self, ty: Ty, usage: Use, name: &str) -> String {
        let receiver = match usage {
            Use::Move if !ty.is_copy() => self.operand(ty),
            Use::Move if self.one_in(8) => self.operand(ty),
            Use::Move => self.receiver(ty, Use::Share),
            _ => self.receiver(ty, usage),
        };
        format!("{receiver}.{name}({})", self.argument(&receiver))
    }

    /// Often awaits, or makes values that could take the room of the receiver.
    pub(super) fn argument(&mut self, receiver: &str) -> String {
        let (id, ty) = (self.id(), self.pick(DATA));
        let awaits = self.context.awaits;
        // The lowering refuses an await after an index in the same call.
        self.context.awaits &= !receiver.contains('[') || self.one_in(20);
        let code = match self.below(6) {
            0 if self.context.awaits => mark(Int.kind(), &format!("step(\"{id}\", 1).await")),
            1 => {
                let waits = if self.context.awaits { "watch(1).await" } else { "read(1)" };
                let name = self.pick(&["total(0)", "read(0)", waits]);
                mark(Int.kind(), &format!("{}.{name}", ty.simplest(id)))
            }
            _ => self.value(Int),
        };
        self.context.awaits = awaits;
        code
    }

    /// The productions of `Int` that read plain data.
    pub(super) fn reading(&mut self) -> Option<String> {
        let usage = self.pick(&[Use::Share, Use::Change, Use::Move]);
        let (ty, awaits) = (self.at_hand(DATA, usage), self.context.awaits);
        Some(match (usage, self.below(9)) {
            (Use::Share, 0 | 1) => self.method(ty, usage, "read"),
            (Use::Change, 0 | 1) => self.method(ty, usage, "bump") + ".read(0)",
            (Use::Move, 0 | 1) => self.method(ty, usage, "total"),
            (_, 2..=4) if awaits => self.data_job(Life::Statement)? + ".await",
            (Use::Share, 5) => {
                let reference = self.borrow(ty.reference(false)?, Life::Statement);
                format!("shown({reference}, {})", self.argument(""))
            }
            (Use::Change, 5) => {
                // Without its `&mut *`, a reference is reborrowed by the call.
                let place = self.place(ty, usage)?;
                let bare = self.pointer(&place, usage).map(str::to_owned);
                let reference = bare.unwrap_or_else(|| format!("&mut {}", place.text));
                format!("changed({reference}, {})", self.argument(""))
            }
            (Use::Move, 5) => {
                format!("{}[{} % 3].read(0)", self.receiver(Row, Use::Share), self.operand(Int))
            }
            (_, 6) => {
                let ty = self.pick(DATA_BORROWING);
                let borrower = tight(self.borrow(ty, Life::Statement));
                self.through(ty, &borrower)
            }
            _ => self.use_borrower()?,
        })
    }

    /// A future that holds plain data or a borrow of it.
    pub(super) fn data_job(&mut self, life: Life) -> Option<String> {
        let (usage, name) = self.pick(&[
            (Use::Share, "watch"),
            (Use::Share, "watch"),
            (Use::Change, "adjust"),
            (Use::Move, "later"),
            (Use::Move, "settle"),
        ]);
        let ty = self.at_hand(DATA, usage);
        if usage == Use::Move {
            Some(self.method(ty, usage, name))
        } else {
            self.lending(ty, usage, name, life)
        }
    }

    /// The productions of the types that hold plain data.
    pub(super) fn data(&mut self, ty: Ty) -> Option<String> {
        Some(match (ty, self.below(5)) {
            (_, 0 | 1) if DATA.contains(&ty) => self.method(ty, Use::Move, "shifted"),
            (Point, 2) => format!("{}.at", tight(self.fresh(Stock))),
            (Point, 3) => format!("Point {{ y: {}, ..{} }}", self.value(Int), self.value(Point)),
            (Point, _) => format!("Point {{ y: {}, x: {} }}", self.value(Int), self.value(Int)),
            (Stock, 2) => format!("{}.stock", tight(self.fresh(Parcel))),
            (Stock, 3) => format!("{}.unwrap_or({})", self.operand(MaybeStock), self.value(Stock)),
            (Stock, _) => format!("Stock {{ at: {}, ..{} }}", self.value(Point), self.value(Stock)),
            // One element names its type, which a cast of the row to a slice would not settle.
            (Row, 2) => format!("[identity::<usize>({}); 3]", self.value(Int)),
            (Row, _) => {
                let [a, b, c] = [Int; 3].map(|ty| self.value(ty));
                format!("[{a}, {b}, identity::<usize>({c})]")
            }
            (Route, _) => format!("[{}, {}]", self.value(Point), self.value(Point)),
            (Couple, _) => format!("({}, {})", self.value(Int), self.value(Int)),
            (MaybePoint | MaybeStock, 2) => format!("{}.take()", self.receiver(ty, Use::Change)),
            (MaybePoint, _) => format!("Some({})", self.value(Point)),
            (MaybeStock, _) => format!("Some({})", self.value(Stock)),
            (BoxedStock, _) => format!("Box::new({})", self.value(Stock)),
            (Tagged, _) => format!("({}, {})", self.value(Point), self.value(Noisy)),
            (Parcel, _) => {
                let [name, at, boxed, stock] =
                    [Noisy, Point, BoxedStock, Stock].map(|ty| self.value(ty));
                format!("Parcel {{ name: {name}, at: {at}, boxed: {boxed}, stock: {stock} }}")
            }
            _ => return None,
        })
    }

    /// The variable that points at this place, if it can stand for a borrow of this kind.
    pub(super) fn pointer<'a>(&self, place: &'a Place, usage: Use) -> Option<&'a str> {
        let variable = &self.scope.variables[place.variable];
        let (_, exclusive) = variable.ty.target()?;
        let name = place.text.strip_prefix('*').filter(|name| *name == variable.name);
        name.filter(|_| exclusive == (usage == Use::Change))
    }

    /// Statements that log what some of the variables borrow. They do not name the owners, which
    /// so may be past their last use.
    pub(super) fn report(&mut self) -> String {
        let mut code = String::new();
        for &ty in DATA_BORROWING {
            for place in self.scope.places(ty, Use::Share) {
                let call = match ty {
                    _ if code.contains(&format!("{}.", place.text)) || self.one_in(4) => continue,
                    View | Edit => "0.read(0)",
                    Slice => "first().map(|n| n.read(0))",
                    Numbers => "clone().next().map(|n| n.read(0))",
                    _ => "read(0)",
                };
                code += &mark(STATEMENT, &format!("{}.{call}; ", place.text));
            }
        }
        code
    }
}
