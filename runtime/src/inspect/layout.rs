//! Which values a machine holds in each state, and which of them sets its size.

use super::shorten;
use crate::expansion::{Child, Description, Field, Form};
use crate::held::HeldIn;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::iter;

/// Where the bytes of a machine go. It prints the culprit, and then a table for each machine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The value that sets the size. There is none if the machine holds no bytes.
    pub culprit: Option<Culprit>,
    /// The machine that was asked, and then, once each, those that it is known to await, directly
    /// or not.
    pub machines: Vec<MachineLayout>,
}

/// The largest value of the largest state. If that is an awaited machine, then its culprit in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Culprit {
    /// The chain of awaits, from the function that was asked to the one that holds the value.
    pub functions: Vec<&'static str>,
    /// The state of that last function.
    pub state: &'static str,
    /// The value.
    pub value: HeldValue,
}

/// The machine of one function.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MachineLayout {
    /// The name of the function.
    pub function: &'static str,
    /// Its source file.
    pub file: &'static str,
    /// The size of the machine in bytes.
    pub size: usize,
    /// The size of rustc's own future for this function. Annotated callees stay lowered in it.
    pub native_size: usize,
    /// The bytes that say which state the machine is in, with its drop flags.
    pub tag_bytes: usize,
    /// Whether `tag_bytes`, and each offset and padding, are estimates. They are for a named
    /// machine, as rustc does not tell how it lays out an enum. Sizes are always exact.
    pub estimated: bool,
    /// `Start`, the await points in source order, `Done`, `Panicked`.
    pub states: Vec<StateLayout>,
}

/// One state. Its values, their padding, `unused` and the machine's `tag_bytes` add up to the size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateLayout {
    /// The name of the variant.
    pub name: &'static str,
    /// The source line of the await. For the other states, the line of the function's name.
    pub line: u32,
    /// The values that take room in this state, by offset.
    pub values: Vec<HeldValue>,
    /// The bytes that only other states use, or that round the size up to the alignment.
    pub unused: usize,
}

/// A value in a state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeldValue {
    /// The name of its field in the variant. A variable keeps its own.
    pub name: &'static str,
    /// Its type, shortened.
    pub type_name: String,
    /// Where it lies in the machine. See [`MachineLayout::estimated`].
    pub offset: usize,
    /// Its size.
    pub bytes: usize,
    /// The bytes before it that its alignment leaves empty.
    pub padding: usize,
    /// Whether it is the future that the state awaits.
    pub awaited: bool,
    /// Whether it is an awaited future that rustc made from a macro call.
    pub compiler_made: bool,
    /// The machine, if it is an awaited future that is known to be one.
    pub callee: Option<Callee>,
}

/// An awaited machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Callee {
    /// Its index in [`Layout::machines`].
    pub machine: usize,
    /// Whether it lies behind a pointer, such as `Pin<Box<_>>`, and so adds only that to the size.
    pub behind_pointer: bool,
}

impl Layout {
    /// The machine that was asked.
    pub fn root(&self) -> &MachineLayout {
        &self.machines[0]
    }

    pub(crate) fn of(description: Description) -> Self {
        let mut found = Found::default();
        found.index_of(description);
        let mut machines = Vec::new();
        while let Some(&description) = found.descriptions.get(machines.len()) {
            let tag_bytes = tag_bytes(&description);
            let states = 0..description.rows.len();
            let states = states.map(|state| found.state(&description, state, tag_bytes));
            machines.push(MachineLayout {
                function: description.function,
                file: description.file,
                size: description.size,
                native_size: description.native_size,
                tag_bytes,
                estimated: matches!(description.form, Form::Enum { .. }),
                states: states.collect(),
            });
        }
        Self { culprit: culprit(&machines), machines }
    }
}

impl StateLayout {
    /// The bytes of its values.
    pub fn bytes(&self) -> usize {
        self.values.iter().map(|value| value.bytes).sum()
    }
}

/// The values of a state, by offset. Those of an enum are taken to lie widest alignment first.
fn placed(description: &Description, state: usize) -> Vec<Field> {
    let mut held = HeldIn::new(description, state);
    let mut held = Vec::from_iter(iter::from_fn(|| held.next_value()));
    if let Form::Enum { .. } = description.form {
        held.sort_by_key(|value| Reverse(value.align));
        let mut end = 0;
        for value in &mut held {
            (value.offset, end) = (end, end + value.size);
        }
    }
    held.sort_by_key(|value| (value.offset, value.size));
    held
}

/// An enum has no tag of its own if a variant fills it. Otherwise it is taken to have one byte.
fn tag_bytes(description: &Description) -> usize {
    let bytes = |fields: &[Field]| fields.iter().map(|field| field.size).sum::<usize>();
    match description.form {
        Form::Slots(slots) => slots.tail,
        Form::Enum { fields, .. } => fields.iter().all(|it| bytes(it) < description.size).into(),
    }
}

fn culprit(machines: &[MachineLayout]) -> Option<Culprit> {
    let (mut machine, mut functions, mut found) = (&machines[0], Vec::new(), None);
    // Of equal states the later wins, which prefers an await point to `Start`.
    while let Some(state) = machine.states.iter().max_by_key(|state| state.bytes())
        && let Some(value) = state.values.iter().min_by_key(|value| Reverse(value.bytes))
        && value.bytes > 0
    {
        functions.push(machine.function);
        found = Some((state.name, value));
        match value.callee {
            Some(callee) if !callee.behind_pointer => machine = &machines[callee.machine],
            _ => break,
        }
    }
    found.map(|(state, value)| Culprit { functions, state, value: value.clone() })
}

/// The machines met so far. Each is laid out once, which also ends recursion.
#[derive(Default)]
struct Found {
    descriptions: Vec<Description>,
    indices: BTreeMap<Identity, usize>,
}

/// A function's file, name and lines, and the types that it holds. Addresses of constants would not
/// do: rustc may copy or merge them.
type Identity = (&'static str, &'static str, Vec<u32>, Vec<(&'static str, usize)>);

impl Found {
    fn index_of(&mut self, description: Description) -> usize {
        let lines = description.rows.iter().map(|row| row.line);
        let values = (0..description.rows.len()).flat_map(|state| placed(&description, state));
        let types = values.map(|value| ((value.type_name)(), value.size));
        let identity = (description.file, description.function, lines.collect(), types.collect());
        *self.indices.entry(identity).or_insert_with(|| {
            self.descriptions.push(description);
            self.descriptions.len() - 1
        })
    }

    fn state(&mut self, description: &Description, state: usize, tag_bytes: usize) -> StateLayout {
        let row = &description.rows[state];
        let (mut values, mut end, mut used) = (Vec::new(), 0_usize, tag_bytes);
        for value in placed(description, state) {
            let (offset, awaited) = (value.offset, value.awaited.is_some());
            let padding = end.next_multiple_of(value.align).min(offset).saturating_sub(end);
            (end, used) = (end.max(offset + value.size), used + padding + value.size);
            values.push(HeldValue {
                name: value.name,
                type_name: shorten((value.type_name)()),
                offset,
                bytes: value.size,
                padding,
                awaited,
                compiler_made: awaited && row.compiler_made,
                callee: value.awaited.and_then(|child| self.callee(child)),
            });
        }
        let unused = description.size.saturating_sub(used);
        StateLayout { name: row.name, line: row.line, values, unused }
    }

    fn callee(&mut self, child: Child) -> Option<Callee> {
        let (Child::Inline(describe, _) | Child::Behind(describe, _)) = child else { return None };
        let behind_pointer = matches!(child, Child::Behind(..));
        Some(Callee { machine: self.index_of(describe()), behind_pointer })
    }
}
