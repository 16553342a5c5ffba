//! A saved trace, as the steps of the page's footer.

use super::escape;
use explicit_fsm::trace::{PollResult, Trace, TracedPoll};
use explicit_fsm_lowering::model::Machine;
use explicit_fsm_source::{Error, read_text};
use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

const TRACE_MIB: u64 = 64;

/// The footer: one step before the first poll, and one for each poll.
pub fn polls(path: &Path, machine: &Machine) -> Result<String, Error> {
    let trace = Trace::from_json(&read_text(path, TRACE_MIB)?).map_err(|e| Error::new(path, e))?;
    check(&trace, machine).map_err(|message| Error::new(path, message))?;

    let total = (trace.polls.len() as u64).saturating_add(trace.polls_left_out);
    let mut steps = vec![(0, 0, String::new(), "<b>Before the first poll</b>".to_owned())];
    let mut shown = 0;
    for poll in &trace.polls {
        let mut text = describe(poll, total, &trace);
        if let gap @ 1.. = poll.number.saturating_sub(shown).saturating_sub(1) {
            text +=
                &format!(" <small>The trace left out {} before it.</small>", count(gap, "poll"));
        }
        shown = poll.number;
        steps.push((poll.number, poll.after, edges(poll), text));
    }
    if let (true, Some((.., text))) = (trace.cancelled, steps.last_mut()) {
        *text += " <b>Then it was dropped.</b>";
    }
    let steps = steps.iter().map(|(number, state, edges, text)| {
        format!(r#"<p class="poll" data-number="{number}" data-after="{state}" data-edges="{edges}" hidden>{text}</p>"#)
    });
    Ok(format!(
        r#"<footer><button id="back" type="button">← Back</button><button id="forward" type="button">Poll →</button><div aria-live="polite">{}</div></footer>"#,
        steps.collect::<String>()
    ))
}

/// Lines may have moved since the trace was saved, but its states and its steps must be the machine's.
fn check(trace: &Trace, machine: &Machine) -> Result<(), String> {
    let [traced, chosen] = [&trace.function, &machine.function].map(|n| n.trim_start_matches("r#"));
    if traced != chosen {
        return Err(format!("this is a trace of `{}`, not of `{chosen}`", traced.escape_debug()));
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
    let mut steps =
        trace.polls.iter().flat_map(steps).filter(|&(from, to)| from < done && to <= done);
    steps.find(|&(from, to)| !leads(machine, from, to)).map_or(Ok(()), |(from, to)| {
        let (from, to) = (now[from], now[to]);
        Err(format!(
            "the trace goes from {from} to {to}, which this `{chosen}` cannot; record it again"
        ))
    })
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

fn describe(poll: &TracedPoll, total: u64, trace: &Trace) -> String {
    let name = |state: usize| escape(&trace.states[state].name).into_owned();
    let mut path = vec![name(poll.before)];
    path.extend(poll.through.chunk_by(usize::eq).map(|run| match run.len() {
        1 => name(run[0]),
        times => format!("{} ×{times}", name(run[0])),
    }));
    path.extend((poll.through_left_out > 0).then(|| format!("({} more)", poll.through_left_out)));
    path.push(name(poll.after));
    let result = match poll.result {
        PollResult::Pending => "returns <code>Pending</code>",
        PollResult::Ready => "returns <code>Ready</code>",
        PollResult::Panicked => "panics",
    };
    format!(
        "<b>Poll {} of {total}</b> <code>{}</code> {result} <small>{}, {}, {:.1?}</small>",
        poll.number,
        path.join(" → "),
        count(poll.wakes as u64, "wake"),
        count(poll.waker_clones as u64, "waker clone"),
        Duration::from_nanos(poll.took_ns),
    )
}

/// The edges that a poll is known to have taken, as `from-to`.
fn edges(poll: &TracedPoll) -> String {
    steps(poll).iter().map(|(from, to)| format!("{from}-{to}")).collect::<Vec<_>>().join(" ")
}

fn steps(poll: &TracedPoll) -> Vec<(usize, usize)> {
    let stayed = poll.through.is_empty() && poll.before == poll.after;
    // A poll that ends where it began has gone round a loop, or has not moved: a trace does not say.
    let last = (!stayed && poll.through_left_out == 0).then_some(&poll.after);
    let path: Vec<_> = [&poll.before].into_iter().chain(&poll.through).chain(last).collect();
    path.windows(2).map(|pair| (*pair[0], *pair[1])).collect()
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
