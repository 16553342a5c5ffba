//! Gives the lowering's held values their types, and settles what it could only say "maybe" of.

use super::pairs::{self, Role};
use crate::names;
use crate::types::{AWAITED, Coroutine, Slot, Type, TypeId, Types};
use explicit_fsm_lowering::model::{Answer, Held, Machine, OnCancel, Reason, State, Stored};

type Pair<'a> = (&'a Slot, Role);

/// Settles an await point, and returns the labels of the values whose address its future has.
pub fn state(
    state: &mut State,
    pairs: &[Pair],
    has_drop_flags: bool,
    coroutine: &Coroutine,
    types: &Types,
) -> Vec<String> {
    let facts = Facts { state: &state.clone(), pairs, coroutine, types };
    let is_complete = pairs.iter().all(|(_, role)| matches!(role, Role::Holds(_) | Role::Moved));
    let mut addressed = Vec::new();
    for (index, held) in state.held.iter_mut().enumerate() {
        let slot = pairs.iter().find(|(_, role)| *role == Role::Holds(index)).map(|pair| pair.0);
        let is_variable = held.text.is_none() && held.noun.is_none() && held.label.is_some();
        let is_captured = pairs.iter().any(|(_, role)| *role == Role::Capture);
        // rustc keeps all that may be borrowed, so what it does not keep is not.
        if slot.is_none() && !is_complete && (is_captured || !is_variable) {
            continue;
        }
        held.takes_room = if slot.is_some() { Answer::Yes } else { Answer::No };
        held.stored = slot.map(|slot| stored(slot.ty, types));
        held.reasons.retain_mut(|reason| {
            let Reason::Borrowed { surely, line, .. } = reason else { return true };
            let answer = slot.map_or(Answer::No, |slot| facts.is_borrowed(slot, *line));
            addressed.extend(held.label.clone().filter(|_| answer == Answer::Yes));
            *surely |= answer == Answer::Yes;
            *surely || answer != Answer::No
        });
        if held.reasons.is_empty() {
            held.reasons.push(Reason::AwaitingDrop);
        }
        // rustc keeps a moved value only if it was borrowed before, and then a flag if it may be moved.
        let is_borrowed = held.label.as_ref().is_some_and(|label| addressed.contains(label));
        let is_there = is_borrowed || held.lendings == 1 && !has_drop_flags;
        held.on_cancel = match held.on_cancel {
            _ if slot.is_none() => OnCancel::Nothing,
            OnCancel::DroppedUnlessMoved if is_there => OnCancel::Dropped,
            other => other,
        };
    }
    addressed
}

/// Settles what is about the whole machine, after its await points.
pub fn machine(
    machine: &mut Machine,
    addressed: Vec<String>,
    coroutine: &Coroutine,
    types: &Types,
) {
    for held in &mut machine.states[0].held {
        let capture = coroutine.captures.iter().find(|slot| pairs::is_named(held, &slot.name));
        held.stored = capture.map(|slot| stored(slot.ty, types));
    }
    let is_borrowed =
        |held: &&Held| held.reasons.iter().any(|it| matches!(it, Reason::Borrowed { .. }));
    let borrowed = machine.states.iter().flat_map(|state| &state.held).filter(is_borrowed);
    let borrowed: Vec<_> = borrowed.map(|held| &held.label).collect();
    if machine.borrows_itself != Answer::Yes {
        machine
            .pointed_at
            .retain(|label| addressed.is_empty() && borrowed.contains(&&Some(label.clone())));
        machine.borrows_itself = match (addressed.is_empty(), borrowed.is_empty()) {
            (false, _) => Answer::Yes,
            (true, true) => Answer::No,
            (true, false) => machine.borrows_itself,
        };
    }
    for label in addressed {
        machine.pointed_at.extend((!machine.pointed_at.contains(&label)).then_some(label));
    }
}

fn stored(ty: TypeId, types: &Types) -> Stored {
    Stored { ty: names::short(&types[ty].name, types), bytes: types[ty].bytes }
}

struct Facts<'a> {
    state: &'a State,
    pairs: &'a [Pair<'a>],
    coroutine: &'a Coroutine,
    types: &'a Types,
}

impl Facts<'_> {
    /// Whether a borrow of `value`, of which the latest may have begun on `line`, lasts across the await.
    fn is_borrowed(&self, value: &Slot, line: usize) -> Answer {
        let Some(awaited) = &self.state.awaits else { return Answer::DependsOnTypes };
        let name = &self.types[value.ty].name;
        let is_reference_to_it = |ty: &Type| {
            ty.name.strip_prefix('&').is_some_and(|to| to.trim_start_matches("mut ") == name)
        };
        let points_at_it =
            |(slot, _): &Pair| self.types.find(slot.ty, within, is_reference_to_it).is_some();
        let mut others =
            self.pairs.iter().filter(|(slot, role)| *slot != value && *role != Role::Moved);
        let mut made_here = others.clone().filter(|(slot, _)| self.is_made_by_await(slot));
        if line >= awaited.extent.start.0 && made_here.any(points_at_it) {
            return Answer::Yes;
        }
        // A use of a reference that makes no `&&T` borrows what it points to.
        let is_reborrow = name.starts_with('&') && !others.clone().any(points_at_it);
        match !is_reborrow && others.any(|other| self.may_keep_borrow(other, value)) {
            true => Answer::DependsOnTypes,
            false => Answer::No,
        }
    }

    /// Whether a slot is the awaited future, or a variable of the macro that awaits.
    fn is_made_by_await(&self, slot: &Slot) -> bool {
        slot.name == AWAITED
            || pairs::macro_call(self.state).is_some_and(|it| slot.line >= Some(it))
    }

    /// Whether a slot may have a borrow of `value`. What an expression makes has one only if the
    /// expression names the value, or a variable that may have one.
    fn may_keep_borrow(&self, &(slot, role): &Pair, value: &Slot) -> bool {
        let text = match role {
            _ if self.is_made_by_await(slot) => self.state.awaits.as_ref().map(|it| &it.text),
            Role::Holds(held) => self.state.held[held].text.as_ref(),
            _ => None,
        };
        let may_carry = |word: &str| {
            let mut named = self.coroutine.variables.iter().filter(|(name, _)| name == word);
            word == value.name || named.any(|(name, ty)| self.may_borrow_local(name, *ty))
        };
        let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
        self.may_borrow_local(&slot.name, slot.ty)
            && text.is_none_or(|text| value.is_unnamed() || text.split(is_gap).any(may_carry))
    }

    /// A type with a lifetime has a reference or a trait object somewhere in it. The lifetimes of an
    /// argument are longer than the call, and so than any local.
    fn may_borrow_local(&self, name: &str, ty: TypeId) -> bool {
        let Coroutine { captures, variables, .. } = self.coroutine;
        let alike = variables.iter().filter(|(other, its)| other == name && *its == ty);
        // An argument is listed as a capture and as a variable. A third of its name shadows it.
        let is_argument =
            captures.iter().any(|it| it.name == name && it.ty == ty) && alike.count() <= 2;
        let has_lifetime = |ty: &Type| ty.name.contains('&') || ty.name.contains("dyn ");
        !is_argument && self.types.find(ty, within, has_lifetime).is_some()
    }
}

fn within(ty: &Type) -> impl Iterator<Item = &TypeId> {
    ty.parts.iter().chain(&ty.arguments)
}
