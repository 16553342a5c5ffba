//! Has `cargo fsm eject` rewrite the functions of a batch, as the modules of one package.

use crate::toolchain::Toolchain;
use crate::{Function, Result, Verdict};
use std::fs;
use std::path::Path;
use std::process::Command;

const OPENS: &str = "pub mod generated";
const CLOSES: &str = "\n} // The module ends.\n";

/// For each function its source once ejected, or else the refusal.
pub fn eject(
    cargo_fsm: &Path,
    toolchain: &Toolchain,
    folder: &Path,
    functions: &[&Function],
) -> Result<Vec<std::result::Result<String, Verdict>>> {
    let (package, edition) = (folder.join("ejected"), functions[0].edition);
    fs::create_dir_all(package.join("src"))?;
    let manifest = format!(
        "[package]\nname = \"ejected\"\nedition = \"{edition}\"\n\
         [dependencies]\npin-project-lite = \"0.2\"\n[workspace]\n"
    );
    fs::write(package.join("Cargo.toml"), manifest)?;
    let mut source = "#![allow(warnings)]\n".to_owned();
    for (index, function) in functions.iter().enumerate() {
        source += &format!("{OPENS}{index} {{\n{}{CLOSES}", function.plain());
    }
    fs::write(package.join("src/lib.rs"), source)?;
    let output = Command::new(cargo_fsm)
        .args(["fsm", "eject", "src/lib.rs", "--in-place"])
        .env("CARGO_ENCODED_RUSTFLAGS", toolchain.flags_without("pin_project_lite").join("\x1f"))
        .current_dir(&package)
        .output()?;
    let report = String::from_utf8_lossy(&output.stderr);
    if !matches!(output.status.code(), Some(0 | 1)) {
        return Ok(vec![
            Err(Verdict::Differs(format!("eject crashes: {report}")));
            functions.len()
        ]);
    }
    let refusal = |index: usize| {
        let own = report.lines().find_map(|line| {
            line.split_once(&format!("cannot eject `generated{index}::"))?.1.split_once("`: ")
        });
        own.map(|(_, why)| Verdict::Refused(why.to_owned()))
    };
    let written = fs::read_to_string(package.join("src/lib.rs"))?;
    let modules = written.split(OPENS).skip(1).enumerate().map(|(index, module)| {
        let inside = module.split_once('\n').and_then(|(_, rest)| rest.split_once(CLOSES));
        match inside.map(|(inside, _)| inside).filter(|inside| inside.contains("fn poll(")) {
            Some(inside) => Ok(inside.to_owned()),
            None => Err(refusal(index).unwrap_or_else(|| Verdict::Invalid(report.to_string()))),
        }
    });
    Ok(modules.collect())
}
