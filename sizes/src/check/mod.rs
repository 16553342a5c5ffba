//! Compares the futures of a build with a baseline.

mod baseline;

pub use baseline::{Baseline, Limits, Record};

use crate::report::{FutureId, Report, State, Value};
use baseline::{HEDGE, RECORDED_BYTES};
use std::cmp::Reverse;
use std::collections::HashMap;

/// A reason for the check to fail.
#[derive(Debug)]
pub struct Finding<'a> {
    pub future: FutureId,
    pub fault: Fault,
    /// The value at fault, and the future that has it, which may lie inside `future`.
    pub cause: Option<(FutureId, &'a State, &'a Value)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It is past the tolerance. It had this many bytes.
    Grown { from: u64 },
    /// It is not in the baseline, and is over the limit for new futures.
    New,
    /// It holds a guard across an await at which it held none of that type.
    Guard,
}

pub struct Outcome<'a> {
    /// Those about guards come first, and a future comes before those that it lies in.
    pub findings: Vec<Finding<'a>>,
    /// How many futures of the baseline the build does not have.
    pub gone: usize,
}

pub fn compare<'a>(report: &'a Report, baseline: &Baseline) -> Outcome<'a> {
    let (before, limits) = (pair(report, baseline), &baseline.limits);
    let mut findings = Vec::new();
    for &id in report.ranking.iter().rev() {
        let (future, record) = (&report.futures[id], before.get(&id));
        let mut known = record.map(|record| record.guards.clone()).unwrap_or_default();
        for (text, state, value) in baseline::guards(future) {
            let find = |text: &str| known.iter().position(|other| other == text);
            match find(&text).or_else(|| find(text.trim_end_matches(HEDGE))) {
                Some(at) => drop(known.swap_remove(at)),
                None => {
                    let cause = Some((id, state, value));
                    findings.push(Finding { future: id, fault: Fault::Guard, cause });
                }
            }
        }
        let (most, fault) = match record {
            Some(&&Record { bytes: from, .. }) => {
                let share = from.saturating_mul(limits.growth_percent) / 100;
                (from.saturating_add(share.max(limits.growth_bytes)), Fault::Grown { from })
            }
            None => (limits.new_bytes, Fault::New),
        };
        if future.shipped_bytes() > most {
            findings.push(Finding { future: id, fault, cause: cause(id, report, &before) });
        }
    }
    findings.sort_by_key(|finding| finding.fault != Fault::Guard);
    Outcome { findings, gone: baseline.futures.len() - before.len() }
}

/// The record of each future that has one.
///
/// A future that has moved to another module keeps its record, and so do blocks that have changed
/// places. So among futures of one name, the most alike are paired first.
fn pair<'a>(report: &Report, baseline: &'a Baseline) -> HashMap<FutureId, &'a Record> {
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for (index, record) in baseline.futures.iter().enumerate() {
        by_name.entry(without_modules(&record.name)).or_default().push((index, record));
    }
    let mut candidates = Vec::new();
    for &id in &report.ranking {
        let now = Record::of(&report.futures[id]);
        for (index, old) in by_name.get(without_modules(&now.name)).into_iter().flatten() {
            let common = now.values.keys().filter(|key| old.values.contains_key(*key)).count();
            let distance = (now.bytes.abs_diff(old.bytes), now.guards != old.guards);
            let unlikeness = (now.name != old.name, now != **old, Reverse(common), distance);
            candidates.push((unlikeness, id, *index));
        }
    }
    candidates.sort();
    let (mut paired, mut is_taken) = (HashMap::new(), vec![false; baseline.futures.len()]);
    for (_, id, index) in candidates {
        if !is_taken[index] && !paired.contains_key(&id) {
            is_taken[index] = true;
            paired.insert(id, &baseline.futures[index]);
        }
    }
    paired
}

/// `Link::read` for `app::net::Link::read`.
fn without_modules(path: &str) -> &str {
    let function = path.split("::{").next().unwrap_or_default();
    let mut rest = path;
    while let Some((module, inner)) = rest.split_once("::")
        && !module.starts_with(char::is_uppercase)
        && path.len() - inner.len() < function.len()
    {
        rest = inner;
    }
    rest
}

/// The value of a future that has grown most, or the cause in the future that this value has.
fn cause<'a>(
    id: FutureId,
    report: &'a Report,
    before: &HashMap<FutureId, &Record>,
) -> Option<(FutureId, &'a State, &'a Value)> {
    let future = &report.futures[id];
    let growth = |value: &Value| {
        let old = before.get(&id)?.values.get(&baseline::key(value)).unwrap_or(&0);
        value.bytes.checked_sub(*old).filter(|&growth| growth > 0)
    };
    let values =
        future.states.iter().flat_map(|state| state.values.iter().map(move |it| (state, it)));
    let most = values.rev().max_by_key(|(_, value)| growth(value));
    // A value of the same size as before takes more room once it is held in a second state.
    let whole = future.shipped_bytes().saturating_sub(before.get(&id).map_or(0, |it| it.bytes));
    let explains = |value: &Value| growth(value).is_some_and(|it| it >= whole.min(RECORDED_BYTES));
    let most = most.filter(|(_, value)| explains(value));
    let (state, value) = most.or(future.culprit.map(|at| future.value(at)))?;
    value.inside.and_then(|inner| cause(inner, report, before)).or(Some((id, state, value)))
}
