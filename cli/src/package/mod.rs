//! The commands that build a package: `sizes`, `check`, `eject`, and the views with `--build`.

mod arguments;
mod check;
mod eject;
mod json;
mod sizes;
mod typed;
mod words;

pub use arguments::{Command, Typed};

use crate::terminal::Terminal;
use clap::ColorChoice;
use explicit_fsm_sizes::build::{Build, Selection};
use explicit_fsm_sizes::report::Report;
use explicit_fsm_source::Error;

/// Runs a command, and returns what `check` has found or `eject` has refused.
pub fn run(command: Command, color: ColorChoice, terminal: &Terminal) -> Result<Vec<Error>, Error> {
    match command {
        Command::Eject(eject) => eject.run(color, terminal),
        Command::Sizes { name, all, json, cargo } => {
            let selection = Selection::new(cargo.request(color))?;
            let (build, report) = measure(&selection, &[], terminal)?;
            let named = name.map(|name| match report.named(&name) {
                none if none.is_empty() => Err(words::not_found(&name, &report)),
                futures => Ok(futures),
            });
            let text = match (named.transpose()?, json) {
                (named, true) => json::document(&build, &report, named.as_deref()),
                (Some(named), false) => sizes::states(&report, &named, terminal.out),
                (None, false) => sizes::ranking(&build, &report, all, terminal.out),
            };
            terminal.print(&text).map(|()| Vec::new())
        }
        Command::Check { update, baseline, cargo } => {
            let selection = Selection::new(cargo.request(color))?;
            let path = baseline.unwrap_or_else(|| selection.folder().join("fsm-baseline.toml"));
            check::run(&selection, &words::near(&path), update, terminal)
        }
    }
}

fn measure(
    selection: &Selection,
    guards: &[String],
    terminal: &Terminal,
) -> Result<(Build, Report), Error> {
    let build = selection.build()?;
    let report = crate::quietly(|| explicit_fsm_sizes::measure(&build, guards))?;
    for Error { file, place, message } in &report.unread {
        let message = format!("its values have no reasons: {message}");
        terminal.note(&Error { file: words::near(file), place: *place, message });
    }
    Ok((build, report))
}
