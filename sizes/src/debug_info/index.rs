//! One pass over a compilation unit, for what an entry cannot tell alone: its path, and its body.

use super::Result;
use super::unit::{Entry, Unit, name, referent};
use crate::names;
use gimli::UnitOffset;
use std::collections::HashMap;

#[derive(Default)]
pub struct Index<'a> {
    /// The name of each namespace and named type, and the one that it is in.
    scopes: HashMap<UnitOffset, (&'a str, Option<UnitOffset>)>,
    /// The types of coroutines and of machines.
    pub futures: Vec<UnitOffset>,
    /// From the type of a coroutine to the function that polls it.
    pub bodies: HashMap<UnitOffset, UnitOffset>,
}

impl<'a> Index<'a> {
    /// Also notes in `owners` the type of each method.
    pub fn new(unit: Unit<'_, 'a>, owners: &mut HashMap<String, String>) -> Result<Self> {
        let mut index = Self::default();
        let mut open: Vec<(isize, UnitOffset)> = Vec::new();
        let mut entries = unit.entries();
        while let Some(entry) = entries.next_dfs()? {
            while open.pop_if(|(depth, _)| *depth >= entry.depth()).is_some() {}
            let scope = open.last().map(|&(_, scope)| scope);
            match entry.tag() {
                gimli::DW_TAG_namespace
                | gimli::DW_TAG_structure_type
                | gimli::DW_TAG_union_type
                | gimli::DW_TAG_enumeration_type => {
                    let name = name(unit, entry)?;
                    index.scopes.insert(entry.offset(), (name, scope));
                    open.push((entry.depth(), entry.offset()));
                    if names::is_coroutine(name) || name.starts_with("Machine<") {
                        index.futures.push(entry.offset());
                    }
                }
                gimli::DW_TAG_subprogram if name(unit, entry)?.starts_with('{') => {
                    index.note_owners(unit, entry, scope, owners)?;
                    if let Some(coroutine) = polled(unit, entry)? {
                        index.bodies.insert(coroutine, entry.offset());
                    }
                }
                _ => {}
            }
        }
        Ok(index)
    }

    /// The segments of the path of a namespace or named type.
    pub fn path(&self, entry: Option<UnitOffset>) -> Vec<&'a str> {
        let scope = |entry: Option<UnitOffset>| self.scopes.get(&entry?);
        let scopes = std::iter::successors(scope(entry), |(_, outer)| scope(*outer));
        let mut path: Vec<_> = scopes.map(|(name, _)| *name).collect();
        path.reverse();
        path
    }

    /// The path of a closure or coroutine has `{impl#0}` where its symbol has the type.
    fn note_owners(
        &self,
        unit: Unit<'_, 'a>,
        function: &Entry<'a>,
        scope: Option<UnitOffset>,
        owners: &mut HashMap<String, String>,
    ) -> Result<()> {
        let symbols = [gimli::DW_AT_linkage_name, gimli::DW_AT_MIPS_linkage_name];
        let Some(symbol) = symbols.into_iter().find_map(|it| function.attr_value(it)) else {
            return Ok(());
        };
        let path = self.path(scope);
        for (at, pair) in path.windows(2).enumerate() {
            if pair[0].starts_with("{impl#")
                && let key = path[..at + 2].join("::")
                && !owners.contains_key(&key)
                && let symbol = unit.attr_string(symbol)?.to_string()?
                && let Some(owner) = names::owner(symbol, path.len() - at)
            {
                owners.insert(key, owner);
            }
        }
        Ok(())
    }
}

/// The `T` of a coroutine's body, whose first parameter is a `Pin<&mut T>`.
fn polled<'a>(unit: Unit<'_, 'a>, function: &Entry<'a>) -> Result<Option<UnitOffset>> {
    let first_child = |parent: Option<UnitOffset>, tag| -> Result<Option<UnitOffset>> {
        let Some(parent) = parent else { return Ok(None) };
        let children = super::unit::children(unit, parent)?;
        Ok(children.iter().find(|child| child.tag() == tag).and_then(referent))
    };
    if !name(unit, function)?.starts_with("{async_") {
        return Ok(None);
    }
    let pin = first_child(Some(function.offset()), gimli::DW_TAG_formal_parameter)?;
    let Some(reference) = first_child(pin, gimli::DW_TAG_member)? else { return Ok(None) };
    Ok(referent(&unit.entry(reference)?))
}
