//! Reads the types of rustc's futures from the DWARF in object files.

mod coroutine;
mod index;
mod unit;

use crate::build::Build;
use crate::types::Types;
use explicit_fsm_source::Error;
use gimli::{DwarfSections, EndianSlice, RunTimeEndian, SectionId};
use object::read::archive::ArchiveFile;
use object::{BinaryFormat, File, FileKind, Object, ObjectSection, ReadCache, ReadRef};
use object::{ObjectSymbol, RelocationKind, RelocationTarget, Section};
use std::borrow::Cow;
use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Adds to `types` the futures of the build's crates, from an object file or an rlib.
pub fn read(path: &Path, build: &Build, types: &mut Types) -> std::result::Result<(), Error> {
    read_file(path, build, types)
        .map_err(|why| Error::new(path, format!("cannot read the debug info: {why}")))
}

fn read_file(path: &Path, build: &Build, types: &mut Types) -> Result<()> {
    let file = ReadCache::new(std::fs::File::open(path)?);
    let Ok(archive) = ArchiveFile::parse(&file) else {
        return read_object(&file, build, types);
    };
    for member in archive.members() {
        let member = member?;
        // The other members are metadata and the objects of native libraries.
        if member.name().ends_with(b".rcgu.o") {
            let (offset, size) = member.file_range();
            read_object(file.range(offset, size), build, types)?;
        }
    }
    Ok(())
}

fn read_object<'a>(data: impl ReadRef<'a>, build: &Build, types: &mut Types) -> Result<()> {
    const INSTEAD: &str = "give a `--target` whose objects are ELF or Mach-O; it needs no linker";
    if FileKind::parse(data).is_err() {
        return Err(format!("its format of object file is not supported; {INSTEAD}").into());
    }
    let file = File::parse(data)?;
    if file.format() == BinaryFormat::Coff && file.section_by_name(".debug_info").is_none() {
        return Err(format!("it is in MSVC's format, CodeView, and not DWARF; {INSTEAD}").into());
    }
    let sections = DwarfSections::load(|id: SectionId| match file.section_by_name(id.name()) {
        Some(section) => relocated(&file, &section),
        None => Ok(Cow::Borrowed(&[][..])),
    })?;
    let endian = if file.is_little_endian() { RunTimeEndian::Little } else { RunTimeEndian::Big };
    let dwarf = sections.borrow(|section| EndianSlice::new(section, endian));
    let mut headers = dwarf.units();
    while let Some(header) = headers.next()? {
        unit::read(dwarf.unit(header)?.unit_ref(&dwarf), build, types)?;
    }
    Ok(())
}

/// The bytes of a section, with its offsets into other sections filled in as a linker would.
/// Mach-O has them filled in already. No address of code is used, so other relocations are left out.
fn relocated<'a, R: ReadRef<'a>>(
    file: &File<'a, R>,
    section: &Section<'a, '_, R>,
) -> Result<Cow<'a, [u8]>> {
    let mut bytes = section.uncompressed_data()?;
    if file.format() != BinaryFormat::Elf {
        return Ok(bytes);
    }
    for (offset, relocation) in section.relocations() {
        let (RelocationKind::Absolute, RelocationTarget::Symbol(symbol), 32) =
            (relocation.kind(), relocation.target(), relocation.size())
        else {
            continue;
        };
        let rest = bytes.to_mut().get_mut(usize::try_from(offset)?..);
        let field =
            rest.and_then(<[u8]>::first_chunk_mut).ok_or("a relocation is out of bounds")?;
        let order = |word: u32| if file.is_little_endian() { word.to_le() } else { word.to_be() };
        let implicit = match relocation.has_implicit_addend() {
            true => order(u32::from_ne_bytes(*field)),
            false => 0,
        };
        let target =
            file.symbol_by_index(symbol)?.address().wrapping_add_signed(relocation.addend());
        *field = order(implicit.wrapping_add(target as u32)).to_ne_bytes();
    }
    Ok(bytes)
}
