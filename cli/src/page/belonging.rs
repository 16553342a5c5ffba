//! Whether a trace is one of the function that the page shows.

use super::replay::steps;
use explicit_fsm::trace::Trace;
use explicit_fsm_lowering::model::Machine;
use explicit_fsm_source::{Function, Source};
use std::collections::HashSet;
use std::ptr;

/// Lines may have moved since the trace was saved, but its states and its steps must be the machine's.
pub fn check(
    trace: &Trace,
    source: &Source,
    function: &Function,
    machine: &Machine,
) -> Result<(), String> {
    let [traced, chosen] = [&trace.function, &machine.function].map(|n| n.trim_start_matches("r#"));
    let other =
        if traced == chosen { namesake(trace, source, function, machine) } else { Some(traced) };
    if let Some(other) = other {
        let (other, name) = (other.escape_debug(), &function.name);
        return Err(format!("this is a trace of `{other}`, not of `{name}`"));
    }
    let then: Vec<_> = trace.states.iter().map(|state| state.name.as_str()).collect();
    let now: Vec<_> = machine.states.iter().map(|state| state.name.as_str()).collect();
    if then != now {
        return Err(format!(
            "the trace has the states {}, but `{chosen}` has {}; record it again",
            then.join(", ").escape_debug(),
            now.join(", ")
        ));
    }
    let done = now.len() - 2;
    let steps: HashSet<_> = trace.polls.iter().flat_map(steps).collect();
    let within = steps.into_iter().filter(|&(from, to)| from < done && to <= done);
    within.filter(|&(from, to)| !leads(machine, from, to)).min().map_or(Ok(()), |(from, to)| {
        let (from, to) = (now[from], now[to]);
        Err(format!(
            "the trace goes from {from} to {to}, which this `{chosen}` cannot; record it again"
        ))
    })
}

/// Another function of the same name, of which the trace evidently is.
fn namesake<'a>(
    trace: &'a Trace,
    source: &'a Source,
    function: &Function,
    machine: &Machine,
) -> Option<&'a str> {
    if let Some(name) = &trace.name {
        // rustc may know the type by another name than its `impl` has, so no match proves nothing
        // in the file that was traced.
        let meant = source.matching(name);
        let is_elsewhere =
            trace.file.rsplit(['/', '\\']).next() != source.path.file_name()?.to_str();
        if !meant.iter().any(|it| ptr::eq(*it, function)) && (is_elsewhere || !meant.is_empty()) {
            return Some(name);
        }
    }
    let lies_as_traced = |machine: &Machine| {
        let now = machine.states.iter().map(|state| (&state.name, state.line));
        now.eq(trace.states.iter().map(|state| (&state.name, state.line as usize)))
    };
    let line = trace.states.first().filter(|_| !lies_as_traced(machine))?.line as usize;
    let mut others = source.functions.iter().filter(|other| other.line == line);
    let is_it = |other: &&Function| {
        let other = crate::quietly(|| source.machine(other));
        other.is_ok_and(|other| other.function == machine.function && lies_as_traced(&other))
    };
    others.find(is_it).map(|other| other.name.as_str())
}

/// Whether a poll may go from one state to another. An unknown macro may return or skip ahead.
fn leads(machine: &Machine, from: usize, to: usize) -> bool {
    let (mut reached, mut pending) = (HashSet::new(), vec![from]);
    while let Some(state) = pending.pop() {
        for edge in machine.edges.iter().filter(|edge| edge.from == state) {
            pending.extend((reached.insert(edge.to) && machine.may_lack_edges).then_some(edge.to));
        }
    }
    reached.contains(&to) || machine.may_lack_edges && machine.states[to].awaits.is_none()
}
