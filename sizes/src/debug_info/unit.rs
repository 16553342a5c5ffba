//! Reads the futures of a compilation unit, and the types in them.

use super::Result;
use super::index::Index;
use crate::build::Build;
use crate::names;
use crate::report::Place;
use crate::types::{Kind, Type, TypeId, Types};
use gimli::{AttributeValue, DwAt, EndianSlice, RunTimeEndian, UnitOffset};
use std::collections::HashMap;
use std::path::Path;

pub type Bytes<'a> = EndianSlice<'a, RunTimeEndian>;
pub type Unit<'u, 'a> = gimli::UnitRef<'u, Bytes<'a>>;
pub type Entry<'a> = gimli::DebuggingInformationEntry<Bytes<'a>>;

pub fn read(unit: Unit, build: &Build, types: &mut Types) -> Result<()> {
    types.pointer_bytes = unit.header.address_size().into();
    let index = &Index::new(unit, &mut types.owners)?;
    let mut reader = Reader { unit, index, types, root: &build.root, known: HashMap::new() };
    for &future in &index.futures {
        let crate_name = index.path(Some(future))[0];
        if build.has_crate(crate_name) || crate_name == names::RUNTIME {
            reader.type_at(future)?;
        }
    }
    Ok(())
}

pub struct Reader<'u, 'a> {
    pub unit: Unit<'u, 'a>,
    pub index: &'u Index<'a>,
    pub types: &'u mut Types,
    root: &'u Path,
    known: HashMap<UnitOffset, TypeId>,
}

impl<'a> Reader<'_, 'a> {
    /// The type of a member, variable or parameter.
    pub fn type_of(&mut self, entry: &Entry<'a>) -> Result<TypeId> {
        self.type_at(referent(entry).ok_or("an entry has no type")?)
    }

    /// A type has its name and size before its parts are read, as they may lead back to it.
    fn type_at(&mut self, offset: UnitOffset) -> Result<TypeId> {
        if let Some(&id) = self.known.get(&offset) {
            return Ok(id);
        }
        let (entry, id) = (self.unit.entry(offset)?, TypeId(self.types.all.len()));
        let (name, bytes) = self.name_and_bytes(&entry)?;
        self.known.insert(offset, id);
        self.types.all.push(Type { name, bytes, ..Type::default() });

        let (mut parts, mut arguments, mut kind) = (Vec::new(), Vec::new(), Kind::Other);
        let full = &self.types[id].name;
        let (is_box, is_machine) =
            (full.starts_with("alloc::boxed::Box<"), names::is_machine(full));
        match entry.tag() {
            _ if full.starts_with(['&', '*']) => {}
            gimli::DW_TAG_array_type => parts.push(self.type_of(&entry)?),
            gimli::DW_TAG_pointer_type if is_box => arguments.push(self.type_of(&entry)?),
            _ if names::is_coroutine(self::name(self.unit, &entry)?) => {
                let coroutine = self.coroutine(offset)?;
                let slots = coroutine.await_points.iter().flat_map(|point| &point.slots);
                parts.extend(slots.chain(&coroutine.captures).map(|slot| slot.ty));
                kind = Kind::Coroutine(coroutine);
            }
            _ => {
                for child in self.fields_and_parameters(offset)? {
                    let ty = self.type_of(&child)?;
                    if child.tag() == gimli::DW_TAG_member {
                        parts.push(ty);
                    } else if is_machine && self::name(self.unit, &child)? == "Native" {
                        kind = Kind::Machine { native: ty };
                    } else {
                        arguments.push(ty);
                    }
                }
            }
        }
        let ty = &mut self.types.all[id.0];
        (ty.parts, ty.arguments, ty.kind) = (parts, arguments, kind);
        Ok(id)
    }

    fn name_and_bytes(&self, ty: &Entry<'a>) -> Result<(String, u64)> {
        let bytes = number(ty, gimli::DW_AT_byte_size);
        match (ty.tag(), referent(ty)) {
            (gimli::DW_TAG_array_type, Some(element)) => {
                let (name, each) = self.name_and_bytes(&self.unit.entry(element)?)?;
                let range = children(self.unit, ty.offset())?;
                let count = range.iter().find_map(|it| number(it, gimli::DW_AT_count)).unwrap_or(0);
                Ok((format!("[{name}; {count}]"), each.saturating_mul(count)))
            }
            (gimli::DW_TAG_pointer_type, _) => {
                Ok((name(self.unit, ty)?.to_owned(), bytes.unwrap_or(self.types.pointer_bytes)))
            }
            _ => match &self.index.path(Some(ty.offset()))[..] {
                [] => Ok((name(self.unit, ty)?.to_owned(), bytes.unwrap_or(0))),
                path => Ok((path.join("::"), bytes.unwrap_or(0))),
            },
        }
    }

    /// Those of a struct or union, or of the variants of an enum, which are structs inside it.
    fn fields_and_parameters(&self, ty: UnitOffset) -> Result<Vec<Entry<'a>>> {
        let mut found = Vec::new();
        for child in children(self.unit, ty)? {
            match child.tag() {
                gimli::DW_TAG_structure_type => {
                    found.extend(self.fields_and_parameters(child.offset())?);
                }
                gimli::DW_TAG_member | gimli::DW_TAG_template_type_parameter => {
                    found.extend(referent(&child).map(|_| child));
                }
                _ => {}
            }
        }
        Ok(found)
    }

    /// Where an entry is declared.
    pub fn place(&self, entry: &Entry<'a>) -> Result<Place> {
        let line = number(entry, gimli::DW_AT_decl_line).unwrap_or(0).try_into()?;
        let path =
            |text: Option<Bytes<'a>>| text.map_or(Ok(""), |it| it.to_string()).map(Path::new);
        let folder = path(self.unit.comp_dir)?;
        let mut file = folder.to_owned();
        if let Some(header) = self.unit.line_program.as_ref().map(|program| program.header())
            && let Some(AttributeValue::FileIndex(at)) = entry.attr_value(gimli::DW_AT_decl_file)
            && let Some(listed) = header.file(at)
        {
            for part in listed.directory(header).into_iter().chain([listed.path_name()]) {
                file.push(self.unit.attr_string(part)?.to_string()?);
            }
        }
        // Such a crate was compiled in the folder of the workspace, which may have moved since.
        if path(self.unit.name)?.is_relative()
            && let Ok(inside) = file.strip_prefix(folder)
        {
            file = self.root.join(inside);
        }
        Ok(Place { file, line })
    }
}

pub fn children<'a>(unit: Unit<'_, 'a>, parent: UnitOffset) -> Result<Vec<Entry<'a>>> {
    let (mut tree, mut found) = (unit.entries_tree(Some(parent))?, Vec::new());
    let mut nodes = tree.root()?.children();
    while let Some(node) = nodes.next()? {
        found.push(node.entry().clone());
    }
    Ok(found)
}

/// The name of an entry, which is empty if it has none.
pub fn name<'a>(unit: Unit<'_, 'a>, entry: &Entry<'a>) -> Result<&'a str> {
    let Some(name) = entry.attr_value(gimli::DW_AT_name) else { return Ok("") };
    Ok(unit.attr_string(name)?.to_string()?)
}

fn number(entry: &Entry, attribute: DwAt) -> Option<u64> {
    entry.attr(attribute)?.udata_value()
}

/// The type of an entry, or the one that it points to or is an array of.
pub fn referent(entry: &Entry) -> Option<UnitOffset> {
    match entry.attr_value(gimli::DW_AT_type)? {
        AttributeValue::UnitRef(offset) => Some(offset),
        _ => None,
    }
}
