//! Reads the states of one of rustc's futures.
//!
//! Its type is an enum with the variants `Unresumed`, `Returned`, `Panicked`, and one for each await
//! point. Each variant ends with the captures. Three things are wrong or missing there, and are
//! taken from the variables of the function that polls it:
//!
//! - No member has a line.
//! - An await in a macro has the line of the macro's definition.
//! - LLVM gives all members of one name the type and offset of the first.

use super::Result;
use super::unit::{Bytes, Entry, Reader, children, name, referent};
use crate::report::Place;
use crate::types::{AWAITED, AwaitPoint, Coroutine, Slot, TypeId};
use gimli::{Expression, Operation, UnitOffset};

struct Variable<'a> {
    name: &'a str,
    ty: TypeId,
    place: Place,
    /// Where it lies in the future, if it does.
    offset: Option<u64>,
    /// The latest variable before it that is in scope.
    previous: Option<usize>,
    is_capture: bool,
}

impl<'a> Reader<'_, 'a> {
    pub fn coroutine(&mut self, ty: UnitOffset) -> Result<Coroutine> {
        const UNKNOWN: &str = "a future is not described as rustc 1.95 describes one";
        let inside = children(self.unit, ty)?;
        let part =
            inside.iter().find(|it| it.tag() == gimli::DW_TAG_variant_part).ok_or(UNKNOWN)?;
        let (mut tag, mut states) = (0, Vec::new());
        for child in children(self.unit, part.offset())? {
            match children(self.unit, child.offset())?.first() {
                Some(state) => states.push((self.place(state)?, referent(state).ok_or(UNKNOWN)?)),
                None => tag = self.member_offset(&child)?,
            }
        }
        let [(start, unresumed), _, _, suspended @ ..] = &states[..] else {
            return Err(UNKNOWN.into());
        };
        let (mut place, mut variables) = (start.clone(), Vec::new());
        if let Some(&body) = self.index.bodies.get(&ty) {
            place = self.place(&self.unit.entry(body)?)?;
            self.variables(body, None, true, &mut variables)?;
        }

        let mut captures = self.members(*unresumed)?;
        let captured: Vec<_> = variables.iter().filter(|variable| variable.is_capture).collect();
        self.correct(&mut captures, &captured, &place);

        let (mut await_points, mut taken) = (Vec::new(), Vec::new());
        for (written, state) in suspended {
            let mut slots = self.members(*state)?;
            slots.truncate(slots.len().saturating_sub(captures.len()));
            let awaited = slots.iter().find(|slot| slot.name == AWAITED);
            let found = awaited.and_then(|slot| await_of(slot, written, &variables, &taken));
            taken.extend(found.as_ref().map(|(variable, _)| *variable));
            let (latest, at) = found.map_or((None, written.clone()), |(it, at)| (Some(it), at));
            let scope = std::iter::successors(latest, |&it| variables[it].previous);
            let mut scope: Vec<_> = scope.map(|it| &variables[it]).collect();
            scope.retain(|variable| !variable.is_capture);
            scope.reverse();
            self.correct(&mut slots, &scope, &at);
            await_points.push(AwaitPoint { place: at, slots });
        }
        let variables = variables.iter().map(|it| (it.name.to_owned(), it.ty)).collect();
        Ok(Coroutine { start: start.clone(), place, tag, captures, await_points, variables })
    }

    fn members(&mut self, state: UnitOffset) -> Result<Vec<Slot>> {
        let mut members = children(self.unit, state)?;
        members.retain(|child| child.tag() == gimli::DW_TAG_member);
        let slot = |member: &Entry<'a>| {
            Ok(Slot {
                name: name(self.unit, member)?.to_owned(),
                ty: self.type_of(member)?,
                offset: self.member_offset(member)?,
                line: None,
            })
        };
        members.iter().map(slot).collect()
    }

    /// Adds the variables of a function or block. Those of a function itself are the captures.
    fn variables(
        &mut self,
        scope: UnitOffset,
        mut previous: Option<usize>,
        is_capture: bool,
        found: &mut Vec<Variable<'a>>,
    ) -> Result<()> {
        for child in children(self.unit, scope)? {
            match child.tag() {
                gimli::DW_TAG_lexical_block => {
                    self.variables(child.offset(), previous, false, found)?;
                }
                gimli::DW_TAG_variable if referent(&child).is_some() => {
                    let (name, ty) = (name(self.unit, &child)?, self.type_of(&child)?);
                    let (place, offset) = (self.place(&child)?, self.variable_offset(&child)?);
                    found.push(Variable { name, ty, place, offset, previous, is_capture });
                    previous = Some(found.len() - 1);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Before DWARF 4, it is an expression that adds to the address of the struct.
    fn member_offset(&self, member: &Entry<'a>) -> Result<u64> {
        let location =
            member.attr(gimli::DW_AT_data_member_location).ok_or("a member has no offset")?;
        match location.udata_value() {
            Some(offset) => Ok(offset),
            None => Ok(self.added(location.exprloc_value(), Some(0))?.unwrap_or(0)),
        }
    }

    /// A variable in the future is found by loading the pointer to that, and adding an offset.
    fn variable_offset(&self, variable: &Entry<'a>) -> Result<Option<u64>> {
        let Some(location) = variable.attr_value(gimli::DW_AT_location) else { return Ok(None) };
        let expression = match self.unit.attr_locations(location)? {
            Some(mut list) => list.next()?.map(|first| first.data),
            None => location.exprloc_value(),
        };
        self.added(expression, None)
    }

    /// What an expression adds to `offset`, or else to the first pointer that it loads.
    fn added(
        &self,
        expression: Option<Expression<Bytes<'a>>>,
        mut offset: Option<u64>,
    ) -> Result<Option<u64>> {
        let Some(expression) = expression else { return Ok(None) };
        let mut operations = expression.operations(self.unit.encoding());
        while let Some(operation) = operations.next()? {
            match operation {
                Operation::Deref { .. } => offset = offset.or(Some(0)),
                Operation::PlusConstant { value } => offset = offset.map(|sum| sum + value),
                _ => {}
            }
        }
        Ok(offset)
    }

    /// Gives each slot the line of its variable, and the repeats of a name their true type and
    /// offset. `scope` is in the order of declaration. A repeat that has no variable is left out.
    fn correct(&self, slots: &mut Vec<Slot>, scope: &[&Variable], around: &Place) {
        let line = |variable: &Variable| {
            // rustc makes up the variable of an argument that has no name, and puts it on line 1.
            let is_made_up = variable.name == "_" || variable.name.starts_with("__arg");
            (variable.place.file == around.file && !is_made_up).then_some(variable.place.line)
        };
        let mut corrected: Vec<Slot> = Vec::new();
        let mut repeats = Vec::new();
        for slot in slots.drain(..) {
            if corrected.iter().any(|earlier| earlier.name == slot.name) {
                repeats.push(slot.name);
                continue;
            }
            let alike = || scope.iter().rev().filter(|it| it.name == slot.name && it.ty == slot.ty);
            let variable = alike().find(|it| it.offset == Some(slot.offset)).or(alike().next());
            corrected.push(Slot { line: variable.and_then(|it| line(it)), ..slot });
        }
        for name in repeats {
            let end = |offset: u64, ty| offset + self.types[ty].bytes;
            let found = scope.iter().rev().filter(|it| it.name == name).find_map(|variable| {
                let (offset, ty) = (variable.offset?, variable.ty);
                let is_apart =
                    |it: &Slot| end(it.offset, it.ty) <= offset || end(offset, ty) <= it.offset;
                let slot = Slot { name: name.clone(), ty, offset, line: line(variable) };
                (corrected.iter().all(is_apart) && !corrected.contains(&slot)).then_some(slot)
            });
            corrected.extend(found);
        }
        *slots = corrected;
    }
}

/// The variable of an awaited future, and the place of its await in the function.
///
/// The variable has the line on which the awaited expression begins, or that of the macro call.
fn await_of(
    awaited: &Slot,
    written: &Place,
    variables: &[Variable],
    taken: &[usize],
) -> Option<(usize, Place)> {
    let mut alike = (0..variables.len()).filter(|it| {
        let Variable { name, ty, .. } = variables[*it];
        name == AWAITED && ty == awaited.ty && !taken.contains(it)
    });
    let place = |it: usize| &variables[it].place;
    let before = alike.clone().filter(|&it| place(it).file == written.file && place(it) <= written);
    match before.rev().max_by_key(|&it| place(it).line) {
        Some(nearest) => Some((nearest, written.clone())),
        None => alike.next().map(|first| (first, place(first).clone())),
    }
}
