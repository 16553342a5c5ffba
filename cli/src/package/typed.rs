//! `--build`, for the views of a file.

use super::arguments::{Cargo, Typed};
use super::{measure, words};
use crate::terminal::Terminal;
use clap::ColorChoice;
use explicit_fsm_lowering::model::Machine;
use explicit_fsm_sizes::build::Selection;
use explicit_fsm_source::{Error, Source};
use std::path::Path;

impl Typed {
    /// With `--build`, gives the functions of `sources` their types. The user has named `path`, and
    /// perhaps a function in it.
    pub fn add_types(
        &self,
        path: &Path,
        name: Option<&str>,
        sources: &mut [Source],
        color: ColorChoice,
        terminal: &Terminal,
    ) -> Result<(), Error> {
        if !self.build {
            let is_plain = self.cargo == Cargo::default();
            return is_plain
                .then_some(())
                .ok_or_else(|| Error::new(path, "cargo's options need `--build`"));
        }
        let request = self.cargo.clone().of_package_with(path, "`--build`")?.request(color);
        let (_, report) = measure(&Selection::new(request)?, &[], terminal)?;
        let built = report.ranking.iter().map(|&id| &report.futures[id]);
        let built: Vec<_> = built.map(|it| (it.place.file.canonicalize().ok(), it)).collect();
        for source in sources {
            let file = source.path.canonicalize().ok();
            for function in &mut source.functions {
                let own = built
                    .iter()
                    .filter(|(its, it)| *its == file && it.extent == Some(function.extent));
                // With `#[instrument]` there are two, of which one has the body.
                let machines = own.filter_map(|(_, future)| future.machine.as_ref()?.as_ref().ok());
                function.built =
                    machines.rev().max_by_key(|machine| typed_values(machine)).cloned();
            }
            let shown =
                name.map_or_else(|| source.functions.iter().collect(), |it| source.matching(it));
            for function in shown.into_iter().filter(|function| function.built.is_none()) {
                let message = format!(
                    "`{}` has no types, as the build does not contain it: {}",
                    function.name,
                    words::ABSENT
                );
                let place = Some((function.line, function.extent.start.1 + 1));
                terminal.note(&Error { place, ..Error::new(&source.path, message) });
            }
        }
        Ok(())
    }
}

fn typed_values(machine: &Machine) -> usize {
    machine.states.iter().flat_map(|state| &state.held).filter(|held| held.stored.is_some()).count()
}
