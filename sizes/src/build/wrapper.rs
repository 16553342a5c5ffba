//! Stands between cargo and rustc for the crates of the workspace, as clippy does.
//!
//! Dependencies are built as usual: the debug info of a crate has every future that it awaits.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs, io};

/// The variable that is set where this program is the wrapper.
pub(super) const SIGN: &str = "CARGO_FSM_WRAPS_RUSTC";

/// None of these changes a layout. The profile's other settings may, and so are kept.
const ADDED: [&str; 8] = [
    "-Cdebuginfo=2",
    // Without it, rustc leaves a library's futures to the crates that use them.
    "-Clink-dead-code",
    // An await in `select!` gets the line of the call.
    "-Ccollapse-macro-debuginfo=yes",
    // LLVM's optimiser takes most of the time, and loses variables.
    "-Cno-prepopulate-passes",
    // Each type is described once.
    "-Ccodegen-units=1",
    // The object file has code and debug info, and no bitcode in their place.
    "-Clto=off",
    "-Clinker-plugin-lto=no",
    "-Cstrip=none",
];

/// If cargo has run this program in place of rustc, does rustc's job and gives the exit code.
pub fn wrap_rustc() -> Option<ExitCode> {
    env::var_os(SIGN)?;
    let mut words = env::args_os().skip(1);
    let rustc = words.next()?;
    Some(match compile(&rustc, words.collect()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: cargo fsm cannot run {}: {error}", rustc.display());
            ExitCode::FAILURE
        }
    })
}

fn compile(rustc: &OsString, given: Vec<OsString>) -> io::Result<bool> {
    let words: Vec<_> = given.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let values = |option: &'static str| {
        words.windows(2).filter(move |pair| pair[0] == option).map(|pair| pair[1].as_str())
    };
    let has_type = |types: &[&str]| values("--crate-type").any(|kind| types.contains(&kind));
    let mut command = Command::new(rustc);

    // Cargo's questions and the probes of build scripts come here too, without this variable.
    let name = env::var("CARGO_CRATE_NAME").unwrap_or_default();
    let is_target = values("--crate-name").any(|given| given == name);
    if !is_target || name.starts_with("build_script_") || has_type(&["proc-macro"]) {
        return Ok(command.args(given).status()?.success());
    }
    let mut kept = without_moved_debug_info(&words);
    kept.extend(ADDED.map(String::from));
    if has_type(&["lib", "rlib", "dylib"]) {
        return Ok(command.args(kept).status()?.success());
    }

    // No crate needs this one, so it is not linked. Its object file takes the place of the program,
    // and so cargo knows when it is fresh.
    let printed = Command::new(rustc).args(&kept).arg("--print=file-names").output()?.stdout;
    kept.retain(|word| !word.starts_with("--emit="));
    if !command.args(kept).arg("--emit=dep-info,obj").status()?.success() {
        return Ok(false);
    }
    let folder = Path::new(values("--out-dir").next().unwrap_or_default());
    let suffix = values("-C").find_map(|value| value.strip_prefix("extra-filename="));
    let object = folder.join(format!("{name}{}.o", suffix.unwrap_or_default()));
    for file in String::from_utf8_lossy(&printed).lines() {
        fs::copy(&object, folder.join(file))?;
    }
    fs::remove_file(object).map(|()| true)
}

/// Leaves out the options that move debug info to other files, or change the paths in it.
fn without_moved_debug_info(words: &[String]) -> Vec<String> {
    let mut kept = Vec::<String>::new();
    for word in words {
        let before = kept.last().map_or("", String::as_str);
        if before == "-C" && word.starts_with("split-debuginfo") || before == "--remap-path-prefix"
        {
            kept.pop();
        } else if !word.starts_with("-Csplit-debuginfo")
            && !word.starts_with("--remap-path-prefix=")
        {
            kept.push(word.clone());
        }
    }
    kept
}
