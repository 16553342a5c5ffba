//! Measures machine code as a linker would: everything that a function's relocations lead to.

use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionKind};
use std::collections::HashSet;
use std::error::Error;
use std::process::Command;

#[derive(Default)]
pub struct Flash {
    pub code: u64,
    pub tables: u64,
}

/// Compiles this benchmark to one object file, which has a section for each function and constant.
pub fn object_file() -> Result<Vec<u8>, Box<dyn Error>> {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/compare.o");
    let status = Command::new(env!("CARGO"))
        .args(["rustc", "--quiet", "--profile=bench", "--bench=compare", "--no-default-features"])
        .args(["--", "-Ccodegen-units=1", &format!("--emit=obj={path}")])
        .status()?;
    if !status.success() {
        return Err("cargo could not compile the benchmark to an object file".into());
    }
    Ok(std::fs::read(path)?)
}

/// Gives `None` if the file is not ELF, or lacks the symbol.
pub fn reachable(object_file: &[u8], symbol: &str) -> Option<Flash> {
    let file = object::File::parse(object_file).ok()?;
    let mut pending = vec![file.symbol_by_name(symbol)?.section_index()?];
    let (mut seen, mut flash) = (HashSet::new(), Flash::default());
    while let Some(index) = pending.pop() {
        if !seen.insert(index) {
            continue;
        }
        let section = file.section_by_index(index).ok()?;
        let name = section.name().ok()?;
        match section.kind() {
            SectionKind::Text => flash.code += section.size(),
            // The whole program shares these pools of strings and small constants.
            _ if name.starts_with(".rodata.str") || name.starts_with(".rodata.cst") => {}
            _ => flash.tables += section.size(),
        }
        for (_, relocation) in section.relocations() {
            if let RelocationTarget::Symbol(target) = relocation.target() {
                pending.extend(file.symbol_by_index(target).ok()?.section_index());
            }
        }
    }
    Some(flash)
}
