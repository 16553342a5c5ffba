//! Runs rustfmt as `cargo fmt` would for the file.

use explicit_fsm_lowering::Edition;
use explicit_fsm_source::year;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Rustfmt {
    folder: PathBuf,
    edition: Edition,
    is_configured: bool,
    /// One step of indentation.
    step: usize,
}

impl Rustfmt {
    pub fn new(folder: &Path, edition: Edition) -> Self {
        let has_settings =
            |it: &Path| ["rustfmt.toml", ".rustfmt.toml"].iter().any(|name| it.join(name).exists());
        let is_configured = folder.ancestors().any(has_settings);
        let plain = Self { folder: folder.to_owned(), edition, is_configured, step: 4 };
        let sample = is_configured.then(|| plain.format("mod m { mod n {} }")).flatten();
        let step = sample.and_then(|text| text.lines().nth(1)?.find('m').filter(|&step| step > 1));
        Self { step: step.unwrap_or(plain.step), ..plain }
    }

    /// How many steps an indentation is.
    pub fn depth(&self, indentation: &str) -> usize {
        let tabs = indentation.matches('\t').count();
        tabs + (indentation.len() - tabs).div_ceil(self.step)
    }

    /// Gives nothing if there is no rustfmt, or if it fails.
    pub fn format(&self, code: &str) -> Option<String> {
        // By default, each field of a change of state would take a line.
        let compact = (!self.is_configured).then_some("--config=use_small_heuristics=Max");
        let mut child =
            Command::new(std::env::var_os("RUSTFMT").unwrap_or_else(|| "rustfmt".into()))
                .args(["--edition", year(self.edition)])
                .args(compact)
                .current_dir(&self.folder)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .ok()?;
        // rustfmt reads all of its input before it writes.
        let written = child.stdin.take()?.write_all(code.as_bytes());
        let output = child.wait_with_output().ok().filter(|it| it.status.success())?;
        let text = String::from_utf8(output.stdout).ok().filter(|text| !text.is_empty());
        text.filter(|_| written.is_ok())
    }
}
