//! `cargo fsm eject`.

use super::arguments::Cargo;
use crate::terminal::Terminal;
use clap::{Args, ColorChoice};
use explicit_fsm_eject::{Outcome, Request};
use explicit_fsm_source::Error;
use std::path::PathBuf;

#[derive(Args)]
#[command(about = None)]
pub struct Eject {
    /// A Rust source file of a package that builds
    file: PathBuf,
    /// `name` or `Type::name` [default: every async fn]
    function: Option<String>,
    /// Replace the functions in the file
    #[arg(long)]
    in_place: bool,
    /// Do so even if git has not committed the file as it is
    #[arg(long, requires = "in_place")]
    allow_dirty: bool,
    #[command(flatten)]
    cargo: Cargo,
}

impl Eject {
    /// Returns the errors of the functions that stay as they were.
    pub fn run(self, color: ColorChoice, terminal: &Terminal) -> Result<Vec<Error>, Error> {
        let Self { file, function, in_place, allow_dirty, cargo } = self;
        let cargo = cargo.of_package_with(&file, "`eject`")?.options_of_check(color);
        let function = function.as_deref();
        let request = Request { file: &file, function, in_place, allow_dirty, cargo };
        let Outcome { code, notes, refusals } = explicit_fsm_eject::eject(&request)?;
        terminal.print(&crate::coloured(&code, terminal.out))?;
        notes.iter().for_each(|note| terminal.note(note));
        Ok(refusals)
    }
}
