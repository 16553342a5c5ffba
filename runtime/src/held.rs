//! Which values take room in a state. The size budget asks at compile time, and `layout()` later.

use crate::expansion::{Description, Field, Form, Slots};

/// Goes through the values that take room in one state.
pub(crate) struct HeldIn<'a> {
    description: &'a Description,
    state: usize,
    next: usize,
}

impl<'a> HeldIn<'a> {
    pub(crate) const fn new(description: &'a Description, state: usize) -> Self {
        Self { description, state, next: 0 }
    }

    /// `Iterator::next` cannot be called at compile time.
    pub(crate) const fn next_value(&mut self) -> Option<Field> {
        let row = &self.description.rows[self.state];
        loop {
            let index = self.next;
            self.next += 1;
            let slots = match &self.description.form {
                Form::Slots(slots) => slots,
                Form::Enum { fields, .. } => return nth(list(fields, self.state), index),
            };
            let drops = list(slots.drops, self.state);
            let slot = match nth(drops, index) {
                Some(slot) => slot,
                None if index - drops.len() < row.kept.len() => row.kept[index - drops.len()],
                None => return None,
            };
            let place = slots.places[slot as usize];
            let has_left = !place.lingers && contains(row.idle, slot);
            let is_awaited = index == 0 && is_await_point(self.description, self.state);
            if let (Some(value), false) =
                (in_slot(slots, slot, is_awaited), place.on_stack || has_left)
            {
                return Some(value);
            }
        }
    }
}

/// The awaited future, if the state is an await point.
#[cfg(feature = "alloc")]
pub(crate) fn awaited_in(description: &Description, state: usize) -> Option<Field> {
    match &description.form {
        _ if !is_await_point(description, state) => None,
        Form::Slots(slots) => in_slot(slots, slots.drops[state][0], true),
        Form::Enum { fields, .. } => nth(list(fields, state), 0),
    }
}

const fn is_await_point(description: &Description, state: usize) -> bool {
    state > 0 && state + 2 < description.rows.len()
}

const fn in_slot(slots: &Slots, slot: u16, is_awaited: bool) -> Option<Field> {
    let Some(value) = slots.values[slot as usize] else { return None };
    Some(Field {
        name: slots.names[slot as usize],
        size: value.size,
        align: value.align,
        type_name: value.type_name,
        offset: slots.places[slot as usize].offset,
        awaited: if is_awaited { Some(value.child) } else { None },
    })
}

const fn nth<T: Copy>(items: &[T], index: usize) -> Option<T> {
    if index < items.len() { Some(items[index]) } else { None }
}

const fn list<T>(by_state: &[&'static [T]], state: usize) -> &'static [T] {
    if state < by_state.len() { by_state[state] } else { &[] }
}

const fn contains(mut slots: &[u16], wanted: u16) -> bool {
    while let [slot, rest @ ..] = slots {
        if *slot == wanted {
            return true;
        }
        slots = rest;
    }
    false
}
