//! Expressions whose value borrows nothing.

use super::borrow::Life;
use super::scope::{Place, Until, Use};
use super::types::DATA;
use super::{Generator, Ty, Ty::*};
use crate::code::{mark, tight};

impl Generator {
    /// An expression that is used by value: it may move a place.
    pub(super) fn value(&mut self, ty: Ty) -> String {
        let usage = if ty.is_copy() { Use::Share } else { Use::Move };
        if self.below(5) < 2
            && let Some(place) = self.find(ty, usage)
        {
            if !ty.is_copy() {
                self.scope.apply(&place, usage);
            }
            return mark(ty.kind(), &place.text);
        }
        self.fresh(ty)
    }

    /// An expression that is no part of a variable, and so makes a temporary where it is borrowed.
    pub(super) fn fresh(&mut self, ty: Ty) -> String {
        let loans = self.scope.loans.len();
        let grown = if self.below(9) < self.depth {
            None
        } else {
            self.grow(|g| match ty {
                Int if g.wants_data() && !g.one_in(3) => g.reading(),
                _ if g.one_in(2) => g.any(ty),
                Int => g.int(),
                Bool => g.bool(),
                Noisy => g.noisy(),
                _ => g.compound(ty),
            })
        };
        let code = grown.unwrap_or_else(|| self.leaf(ty));
        self.scope.release(loans, &[Until::Used]);
        mark(ty.kind(), &code)
    }

    pub(super) fn leaf(&mut self, ty: Ty) -> String {
        let id = self.id();
        let code = match ty {
            Bool => "flip()".to_owned(),
            Int if self.wants_data() => {
                let data = self.at_hand(DATA, Use::Share);
                let place = self.find(data, Use::Share);
                place.map_or_else(
                    || ty.simplest(id),
                    |place| format!("{}.read(0)", place.receiver()),
                )
            }
            Int if self.one_in(3) => format!("eval(\"{id}\", {})", ty.simplest(id)),
            Int => self
                .place(Noisy, Use::Share)
                .map_or_else(|| ty.simplest(id), |place| format!("{}.touch()", place.receiver())),
            _ => ty.simplest(id),
        };
        if self.context.awaits && self.one_in(4) {
            return format!("step(\"{id}\", {code}).await");
        }
        code
    }

    pub(super) fn operand(&mut self, ty: Ty) -> String {
        tight(self.value(ty))
    }

    /// A place or a temporary, for a method that borrows it.
    pub(super) fn receiver(&mut self, ty: Ty, usage: Use) -> String {
        let place = if self.one_in(3) { None } else { self.place(ty, usage) };
        place.map_or_else(|| tight(self.fresh(ty)), |place| place.receiver().to_owned())
    }

    fn shared(&mut self, ty: Ty) -> String {
        self.receiver(ty, Use::Share)
    }

    /// A place or a temporary, for an operator or a macro that borrows it.
    pub(super) fn seen(&mut self, ty: Ty) -> String {
        let place = if self.one_in(3) { None } else { self.place(ty, Use::Share) };
        place.map_or_else(|| tight(self.fresh(ty)), |place| place.text)
    }

    fn lent(&mut self, ty: Ty) -> String {
        self.borrow(ty, Life::Statement)
    }

    /// The productions of every type.
    fn any(&mut self, ty: Ty) -> Option<String> {
        let (id, awaits) = (self.id(), self.context.awaits);
        Some(match self.below(17) {
            0..=3 if awaits => format!("step(\"{id}\", {}).await", self.value(ty)),
            4 => self.if_else(Some(ty)),
            5 => self.destructure(Some(ty)),
            6 => self.scoped(|g| g.block(Some(ty))),
            7 if self.one_in(2) => self.labelled_block(ty),
            7 => self.repeat(Some(ty)),
            8 => self.question_mark(ty)?,
            9 | 10 => {
                let other = self.owning();
                format!("first({}, {})", self.value(ty), self.value(other))
            }
            11 => format!("beside({}, {})", self.lent(Ref), self.value(ty)),
            12 => format!("({}, {}).1", self.value(Noisy), self.value(ty)),
            13 => {
                let place = self.place(ty, Use::Change)?;
                format!("replace(&mut {}, {})", place.text, self.value(ty))
            }
            14 if awaits && self.one_in(2) => format!("{}.await", tight(self.async_block(ty))),
            14 => format!("call({})", self.closure(ty, true)),
            15 if self.one_in(3) => format!("pass!({})", self.macro_argument(|g| g.value(ty))),
            16 if awaits && self.one_in(3) => {
                format!("step(\"{id}\", step(\"{id}'\", {})).await.await", self.value(ty))
            }
            _ => return None,
        })
    }

    fn int(&mut self) -> Option<String> {
        let awaits = self.context.awaits;
        Some(match self.below(27) {
            0..=2 => format!("{} + {}", self.operand(Int), self.operand(Int)),
            3 => format!("{}.touch()", self.shared(Noisy)),
            4 => format!("{}.consume()", self.operand(Noisy)),
            5 | 6 if awaits => format!("{}.inspect().await", self.shared(Noisy)),
            7 if awaits => format!("{}.close().await", self.operand(Noisy)),
            8 => format!("{}.weigh({})", tight(self.lent(Ref)), self.value(Int)),
            9 => format!("{}.spend({})", self.operand(Noisy), self.value(Int)),
            10 => format!("look({}, {})", self.lent(Ref), self.value(Int)),
            11 => format!("poke({}, {})", self.lent(Mut), self.value(Int)),
            12 if awaits => format!("{}.await", tight(self.lent(Job))),
            13 if awaits => format!("{}.await", self.place(Job, Use::Move)?.text),
            14 => format!("{}()", self.place(Again, Use::Change)?.text),
            15 => format!("{}()", self.place(Once, Use::Move)?.text),
            16 if !self.context.in_tail => {
                let loans = self.scope.loans.len();
                let guard = self.lent(Guard);
                self.scope.prolong(loans, Until::StatementEnds);
                format!("{}.0.weigh({})", tight(guard), self.value(Int))
            }
            17 => format!("{}.name().len()", self.shared(Noisy)),
            18 => format!("length({}.name(), {})", self.shared(Noisy), self.value(Int)),
            19 => format!("{}.len()", self.format("format!(")),
            20 => format!("{} as usize", self.operand(Bool)),
            21 if self.one_in(2) => format!("peek!({})", self.place(Noisy, Use::Share)?.text),
            21 => format!("spend!({})", self.macro_argument(|g| g.value(Noisy))),
            22 if self.one_in(2) => {
                format!("twice!({})", self.macro_argument(|g| g.repeatable(|g| g.value(Int))))
            }
            23 => format!("{}[{} % 3].touch()", self.shared(Array), self.operand(Int)),
            24 if awaits => format!("{}.both({}).await", self.shared(Pair), self.value(Int)),
            25 => {
                let receiver = self.receiver(Noisy, Use::Change);
                format!("{receiver}.grow({}).touch()", self.value(Int))
            }
            26 => {
                // The receiver's borrow is not yet exclusive while the arguments run.
                let place = self.find(Noisy, Use::Change)?;
                self.scope.apply(&place, Use::Share);
                format!("{0}.grow({0}.touch() + {1}).touch()", place.receiver(), self.operand(Int))
            }
            _ => return None,
        })
    }

    fn bool(&mut self) -> Option<String> {
        Some(match self.below(8) {
            0 | 1 => {
                let (left, operator) = (self.operand(Bool), self.pick(&["&&", "||"]));
                format!("{left} {operator} {}", self.optional(|g| g.operand(Bool)))
            }
            2 => format!("!{}", self.operand(Bool)),
            3 => format!("{} % 2 == 0", self.operand(Int)),
            4 => format!("{} < {}", self.operand(Int), self.operand(Int)),
            5 => format!("{}.is_some()", self.shared(Maybe)),
            6 => format!("{} == {}", self.seen(Pair), tight(self.fresh(Pair))),
            _ => {
                let scrutinee = self.shared(Maybe);
                let guard = self.repeatable(|g| g.operand(Bool));
                format!("matches!({scrutinee}, Some(ref it) if it.touch() > 0 && {guard})")
            }
        })
    }

    fn noisy(&mut self) -> Option<String> {
        Some(match self.below(10) {
            0 | 1 => format!("{}.then({})", self.operand(Noisy), self.value(Int)),
            2 => format!("Noisy::clone({})", self.lent(Ref)),
            3 => format!("{}.{}", tight(self.fresh(Pair)), self.pick(&["a", "b"])),
            4 => format!("{}.unwrap_or({})", self.operand(Maybe), self.value(Noisy)),
            5 => format!("{}.left()", self.operand(Pair)),
            6 if self.context.awaits => format!("{}.relay().await", self.operand(Noisy)),
            7 => {
                // A receiver's own `Deref` may run after the arguments, as the manual says.
                let place = self.find(Noisy, Use::Share);
                let place =
                    place.filter(|place| self.scope.variables[place.variable].ty != Smart)?;
                self.scope.apply(&place, Use::Share);
                format!("{}.child({})", place.receiver(), self.value(Int))
            }
            9 => format!("{}.child({})", tight(self.fresh(Noisy)), self.value(Int)),
            8 => format!("{}.pair.b", tight(self.fresh(Nest))),
            _ => return None,
        })
    }

    fn compound(&mut self, ty: Ty) -> Option<String> {
        Some(match (ty, self.below(4)) {
            (Pair, 0) => format!("Pair {{ a: {}, ..{} }}", self.value(Noisy), self.value(Pair)),
            (Pair, 1) => format!("{} + {}", self.operand(Pair), self.operand(Noisy)),
            (Pair, _) => format!("Pair {{ b: {}, a: {} }}", self.value(Noisy), self.value(Noisy)),
            (Tuple, _) => format!("({}, {})", self.value(Noisy), self.value(Noisy)),
            (Nest, _) => {
                let (spare, count, pair) = (self.value(Maybe), self.value(Int), self.value(Pair));
                format!("Nest {{ spare: {spare}, count: {count}, pair: {pair} }}")
            }
            (Maybe, 0) => format!("{}.take()", self.receiver(Maybe, Use::Change)),
            (Maybe, 1) => format!("{}.pop()", self.receiver(List, Use::Change)),
            (Maybe, _) => format!("Some({})", self.value(Noisy)),
            (Message, 0) => format!("Message::One {{ only: {} }}", self.value(Noisy)),
            (Message, _) => format!("Message::Two({}, {})", self.value(Noisy), self.value(Noisy)),
            (Reply, _) => format!("identity::<{}>(Ok({}))", ty.written(), self.value(Message)),
            (List, 0) => format!("vec![{}; {} % 3]", self.value(Noisy), self.operand(Int)),
            (List, _) => format!("vec![{}, {}]", self.value(Noisy), self.value(Noisy)),
            (Array, _) => format!("[{}]", [Noisy; 3].map(|ty| self.value(ty)).join(", ")),
            (Boxed, _) => format!("Box::new({})", self.value(Noisy)),
            (BoxedPair, _) => format!("Box::new({})", self.value(Pair)),
            (SharedPair, _) => format!("Arc::new({})", self.value(Pair)),
            (Ticket, _) => format!("ticket({})", self.value(Noisy)),
            (Lease, _) => format!("lease({})", self.value(Int)),
            (Smart, _) => format!("Smart({})", self.value(Noisy)),
            _ => return self.data(ty),
        })
    }

    /// A call of a formatting macro, from `opening` to its closing parenthesis.
    pub(super) fn format(&mut self, opening: &str) -> String {
        let first = self.seen(Noisy);
        let second = self.fresh(Int);
        let named = self.place(Noisy, Use::Share).filter(Place::is_variable);
        let named = named.map_or(String::new(), |place| format!(" {{{}}}", place.text));
        format!("{opening}\"{{}} {{}}{named}\", {first}, {second})")
    }

    /// An argument of a macro that the lowering cannot open, from which it refuses most jumps.
    pub(super) fn macro_argument(&mut self, code: impl FnOnce(&mut Self) -> String) -> String {
        let targets = std::mem::take(&mut self.context.targets);
        let output = self.context.output.take();
        let code = code(self);
        (self.context.targets, self.context.output) = (targets, output);
        code
    }
}
