//! Expressions whose value borrows. Their loans are left open for the caller to end.

use super::scope::Use;
use super::types::DATA;
use super::{Generator, Ty, Ty::*};
use crate::code::{mark, tight};

/// How long a temporary would live where the expression stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Life {
    /// As long as the value is needed.
    Statement,
    /// Long enough only if a `let` extends it.
    Extended,
    /// Not long enough.
    Short,
}

impl Life {
    /// The life of a temporary in the arguments of a call.
    pub fn in_call(self) -> Self {
        if self == Self::Statement { self } else { Self::Short }
    }

    /// The life of a temporary in a branch.
    fn in_branch(self) -> Self {
        if self == Self::Extended { self } else { Self::Short }
    }
}

impl Generator {
    pub(super) fn borrow(&mut self, ty: Ty, life: Life) -> String {
        let code = match ty {
            _ if ty.target().is_some() => self.reference(ty, life),
            Slice | Numbers | View | Edit => self.holder(ty, life),
            Guard if self.one_in(2) => format!("Guard({})", self.borrow(Ref, life)),
            Guard => format!("guard({})", self.borrow(Ref, life.in_call())),
            Job => self.grow(|g| g.job(life.in_call())).unwrap_or_else(|| ty.simplest(self.id())),
            _ => self.closure(Int, ty == Once),
        };
        mark(ty.kind(), &code)
    }

    fn reference(&mut self, ty: Ty, life: Life) -> String {
        let (target, exclusive) = ty.target().expect("a reference");
        let (usage, operator) = if exclusive { (Use::Change, "&mut ") } else { (Use::Share, "&") };
        let derived = match self.below(6) {
            0 => self.pass_on(ty),
            1..=3 if DATA.contains(&target) => self.data_reference(ty, life),
            _ => None,
        };
        if let Some(code) = derived {
            return code;
        }
        if self.one_in(3)
            && let Some(code) = self.grow(|g| g.derived_reference(ty, life))
        {
            return code;
        }
        if (life == Life::Short || !self.one_in(3))
            && let Some(place) = self.place(target, usage)
        {
            return format!("{operator}{}", place.text);
        }
        match life {
            Life::Short if !exclusive => {
                let name = ty.written();
                format!("identity::<{name}>(kept({}))", target.simplest(self.id()))
            }
            Life::Short => format!("kept({})", self.value(target)),
            _ => format!("{operator}{}", tight(self.fresh(target))),
        }
    }

    fn derived_reference(&mut self, ty: Ty, life: Life) -> Option<String> {
        let (id, inner) = (self.id(), life.in_call());
        Some(match (ty, self.below(7)) {
            (_, 0) if self.context.awaits => {
                format!("step(\"{id}\", {}).await", self.borrow(ty, inner))
            }
            (_, 1) => {
                let condition = self.operand(Bool);
                let [yes, no] = self.either(|g, _| g.borrow(ty, life.in_branch()));
                format!("if {condition} {{ {yes} }} else {{ {no} }}")
            }
            (_, 2) => format!("first({}, {})", self.borrow(ty, inner), self.value(Int)),
            (Ref, 3) => format!("{}.itself()", tight(self.borrow(Ref, inner))),
            (Ref, 4) => format!("&{}.b", tight(self.borrow(PairRef, inner))),
            (Ref, 5) if life == Life::Statement => {
                format!("{}.anchored()", Noisy.simplest(id))
            }
            (Ref, 6) if life != Life::Short => format!("&{}.a", tight(self.fresh(Pair))),
            (Mut, 3) => format!("{}.grow({})", tight(self.borrow(Mut, inner)), self.value(Int)),
            _ => return None,
        })
    }

    fn job(&mut self, life: Life) -> Option<String> {
        if self.wants_data() {
            return self.data_job(life);
        }
        Some(match self.below(7) {
            0 => format!("step(\"{}\", {})", self.id(), self.value(Int)),
            1 => format!("{}.close()", self.operand(Noisy)),
            2 => format!("{}.inspect()", tight(self.borrow(Ref, life))),
            3 => format!("fill({}, {})", self.borrow(Mut, life), self.value(Int)),
            4 => format!("Box::pin({})", self.borrow(Job, life)),
            _ => self.async_block(Int),
        })
    }
}
