//! Which values take room in a state. The size budget asks at compile time, and `layout()` later.

use crate::expansion::{Description, Value};

/// Goes through the values that take room in one state.
pub(crate) struct HeldIn<'a> {
    description: &'a Description,
    state: usize,
    lists: [&'static [u16]; 2],
}

impl<'a> HeldIn<'a> {
    pub(crate) const fn new(description: &'a Description, state: usize) -> Self {
        let drops = if state < description.drops.len() { description.drops[state] } else { &[] };
        Self { description, state, lists: [drops, description.rows[state].kept] }
    }

    /// `Iterator::next` cannot be called at compile time.
    pub(crate) const fn next_value(&mut self) -> Option<Value> {
        while let [[slot, rest @ ..], later] | [later @ [], [slot, rest @ ..]] = self.lists {
            self.lists = [rest, later];
            let place = self.description.places[*slot as usize];
            let has_left =
                !place.lingers && contains(self.description.rows[self.state].idle, *slot);
            if let (Some(value), false) =
                (self.description.values[*slot as usize], place.on_stack || has_left)
            {
                return Some(value);
            }
        }
        None
    }
}

/// The awaited future, if the state is an await point.
pub(crate) const fn awaited_in(description: &Description, state: usize) -> Option<Value> {
    if state == 0 || state + 2 >= description.rows.len() {
        return None;
    }
    description.values[description.drops[state][0] as usize]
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
