//! `cargo fsm check`.

use super::{measure, words};
use crate::terminal::Terminal;
use explicit_fsm_sizes::build::{Build, Selection};
use explicit_fsm_sizes::check::{Baseline, Fault, Finding, Limits, compare};
use explicit_fsm_sizes::report::Report;
use explicit_fsm_source::Error;
use std::path::Path;

const UPDATE: &str = "`cargo fsm check --update`";

pub fn run(
    selection: &Selection,
    path: &Path,
    update: bool,
    terminal: &Terminal,
) -> Result<Vec<Error>, Error> {
    let baseline = path.exists().then(|| Baseline::read(path)).transpose()?;
    if update {
        let limits = baseline.map(|baseline| baseline.limits).unwrap_or_default();
        let (build, report) = measure(selection, &limits.guards, terminal)?;
        Baseline::new(&build, &report, limits).write(path)?;
        let count = words::count(report.ranking.len(), "future");
        return terminal.print(&format!("Wrote {count} to {}\n", path.display())).map(|()| vec![]);
    }
    let missing = || Error::new(path, format!("there is no baseline; write it with {UPDATE}"));
    let baseline = baseline.ok_or_else(missing)?;
    let (build, report) = measure(selection, &baseline.limits.guards, terminal)?;
    compare_builds(&baseline, &build, path, terminal)?;

    let outcome = compare(&report, &baseline);
    if outcome.gone > 0 {
        let gone = words::count(outcome.gone, "future");
        terminal.note(&Error::new(path, format!("this build lacks {gone} of the baseline")));
    }
    let describe = |finding| describe(finding, &report, &baseline.limits);
    let mut errors: Vec<_> = outcome.findings.iter().map(describe).collect();
    if errors.is_empty() {
        let count = words::count(report.ranking.len(), "future");
        terminal.print(&format!("Checked {count} against {}\n", path.display()))?;
    } else {
        errors.push(Error::new(
            path,
            format!("the check failed; if all that is meant, run {UPDATE}"),
        ));
    }
    Ok(errors)
}

/// Sizes seldom change with the compiler, so then the check goes on.
fn compare_builds(
    baseline: &Baseline,
    build: &Build,
    path: &Path,
    terminal: &Terminal,
) -> Result<(), Error> {
    let Baseline { compiler, target, profile, .. } = baseline;
    if (target, profile) != (&build.platform, &build.profile) {
        let message = format!(
            "the baseline is for {target} with the profile {profile}, and this build is for {} \
             with the profile {}; give the same `--target` and `--profile`, or another `--baseline`",
            build.platform, build.profile
        );
        return Err(Error::new(path, message));
    }
    if *compiler != build.compiler {
        let message = format!(
            "the baseline is from rustc {compiler}, and this is rustc {}, whose sizes may differ; \
             {UPDATE} renews it",
            build.compiler
        );
        terminal.note(&Error::new(path, message));
    }
    Ok(())
}

fn describe(finding: &Finding, report: &Report, limits: &Limits) -> Error {
    let future = &report.futures[finding.future];
    let (name, bytes) = (&future.name, future.shipped_bytes());
    let fault = match finding.fault {
        Fault::Guard => format!("`{name}` newly holds a guard"),
        Fault::Grown { from } => format!(
            "`{name}` grew from {from} B to {bytes} B, by more than {}% and {} B",
            limits.growth_percent, limits.growth_bytes
        ),
        Fault::New => format!("`{name}` is new and has {bytes} B, over {} B", limits.new_bytes),
    };
    let Some((owner, state, value)) = finding.cause else {
        return words::error(&future.place, fault);
    };
    let (what, line) = (words::value(value), state.place.line);
    let cause = match finding.fault {
        Fault::Guard => format!(" across the await on line {line}: `{what}`"),
        _ if owner == finding.future => format!(": `{what}` has {} B", value.bytes),
        _ => format!(": in `{}`, `{what}` has {} B", report.futures[owner].name, value.bytes),
    };
    words::error(&state.place_of(value), fault + &cause)
}
