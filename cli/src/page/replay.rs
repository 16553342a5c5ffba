//! A saved trace, as the steps of the page's footer.

use super::{escape, list};
use explicit_fsm::trace::{PollResult, Trace, TracedPoll};
use explicit_fsm_lowering::model::Machine;
use std::collections::BTreeSet;
use std::time::Duration;

/// Of a longer way through the states, only this many are named at each end.
const NAMED_AT_EACH_END: usize = 2;

/// One view of a trace: the machine as a poll left it, or as it was before the first.
#[derive(Default)]
struct Step {
    number: u64,
    after: usize,
    edges: BTreeSet<(usize, usize)>,
    /// The state from which it ended the function, if it did and that is known.
    ended_from: Option<usize>,
    heading: String,
    /// What the viewer should know besides, a sentence at a time.
    notes: Vec<String>,
}

pub fn footer(trace: &Trace, machine: &Machine) -> String {
    let total = (trace.polls.len() as u64).saturating_add(trace.polls_left_out);
    let last = trace.polls.last().filter(|poll| poll.number >= total);
    let is_waiting = last.map_or(total == 0, |poll| poll.result == PollResult::Pending);
    let is_unfinished = is_waiting && !trace.cancelled;
    let of = format!("{total}{}", if is_unfinished { " so far" } else { "" });

    let mut all = vec![opening(trace, total, is_unfinished)];
    for poll in &trace.polls {
        let mut step = step(poll, &of, machine);
        let shown = all.last().map_or(0, |step| step.number);
        if let gap @ 1.. = poll.number.saturating_sub(shown).saturating_sub(1) {
            step.notes.push(format!("The trace leaves out {} before it.", count(gap, "poll")));
        }
        all.push(step);
    }
    if let Some(Step { notes, number, .. }) = all.last_mut() {
        if *number > 0 && *number < total {
            notes
                .push(format!("The trace leaves out {} after it.", count(total - *number, "poll")));
        }
        if trace.cancelled {
            notes.push("Then the machine was dropped.".to_owned());
        } else if is_unfinished && total > 0 {
            notes.push("The trace ends here, and the machine had not finished.".to_owned());
        }
    }
    let steps: String = all.iter().map(markup).collect();
    format!(
        r#"<footer><button id="back" type="button">← Back</button><button id="forward" type="button">Poll →</button><div aria-live="polite">{steps}<p id="left" hidden><b>You have left the trace.</b> <button id="resume" type="button"></button></p></div></footer>"#
    )
}

fn opening(trace: &Trace, total: u64, is_unfinished: bool) -> Step {
    let (kept, polls) = (trace.polls.len(), count(total, "poll"));
    let heading = match (total, kept) {
        (0, _) => "<b>No polls</b> The machine had not been polled.".to_owned(),
        (_, 0) => format!("<b>No polls to show</b> The trace leaves out its {polls}."),
        _ if kept as u64 == total => format!("<b>Before the first poll</b> The trace has {polls}."),
        _ => format!("<b>Before the first poll</b> The trace has only {kept} of {polls}."),
    };
    let notes = (is_unfinished && total > 0).then(|| "It is unfinished.".to_owned());
    Step { heading, notes: Vec::from_iter(notes), ..Step::default() }
}

fn step(poll: &TracedPoll, of: &str, machine: &Machine) -> Step {
    let name = escape(&machine.states[poll.after].name);
    let is_in_place = poll.before == poll.after && poll.through.is_empty();
    let what = match poll.result {
        PollResult::Pending if is_in_place && poll.arrived == Some(false) => {
            format!("<code>{name}</code> is still <code>Pending</code>")
        }
        PollResult::Pending => format!("{} returns <code>Pending</code>", path(poll, machine)),
        PollResult::Ready => format!("{} returns <code>Ready</code>", path(poll, machine)),
        PollResult::Panicked => format!("{} unwinds", path(poll, machine)),
    };
    let heading = format!(
        "<b>Poll {} of {of}</b> {what} <small>{}, {}, {:.1?}</small>",
        poll.number,
        count(poll.wakes as u64, "wake"),
        count(poll.waker_clones as u64, "waker clone"),
        Duration::from_nanos(poll.took_ns),
    );

    let has_ended = poll.result != PollResult::Pending;
    let ways = |from| machine.edges.iter().filter(move |e| (e.from, e.to) == (from, poll.after));
    let doubt = match last_passed(poll) {
        None if has_ended => Some("from which state"),
        Some(from) if ways(from).any(|e| e.is_try) && ways(from).any(|e| !e.is_try) => {
            Some("whether by <code>?</code> or by the arrow")
        }
        Some(from) if is_in_place && poll.arrived.is_none() && ways(from).next().is_some() => {
            Some("whether it went round the loop")
        }
        _ => None,
    };
    Step {
        number: poll.number,
        after: poll.after,
        edges: steps(poll).collect(),
        ended_from: last_passed(poll).filter(|_| has_ended),
        heading,
        notes: Vec::from_iter(doubt.map(|doubt| format!("The trace does not say {doubt}."))),
    }
}

/// Such as `Start → Price ×3 → (12 more) → Pay → Done`.
fn path(poll: &TracedPoll, machine: &Machine) -> String {
    let name = |run: &[usize]| match (escape(&machine.states[run[0]].name), run.len()) {
        (name, 1) => name.into_owned(),
        (name, times) => format!("{name} ×{times}"),
    };
    let mut runs = vec![std::slice::from_ref(&poll.before)];
    runs.extend(poll.through.chunk_by(usize::eq));
    let mut ending = Vec::from_iter(poll.last_left_out.as_ref().map(std::slice::from_ref));
    let mut unnamed = poll.through_left_out.saturating_sub(ending.len() as u64);
    ending.push(std::slice::from_ref(&poll.after));
    if poll.through_left_out > 0 || runs.len() > 2 * NAMED_AT_EACH_END {
        let mut middle = runs.split_off(NAMED_AT_EACH_END.min(runs.len()));
        if poll.through_left_out == 0 {
            ending.splice(..0, middle.split_off(middle.len() + 1 - NAMED_AT_EACH_END));
        }
        unnamed = unnamed.saturating_add(middle.concat().len() as u64);
    }
    let gap = (unnamed > 0).then(|| format!("({unnamed} more)"));
    let names = runs.into_iter().map(name).chain(gap).chain(ending.into_iter().map(name));
    format!("<code>{}</code>", names.collect::<Vec<_>>().join(" → "))
}

/// The state that a poll was in just before `after`, unless the trace has left it out.
fn last_passed(poll: &TracedPoll) -> Option<usize> {
    match poll.through_left_out {
        0 => poll.through.last().copied().or(Some(poll.before)),
        _ => poll.last_left_out,
    }
}

/// The changes of state that a poll is known to have made.
pub fn steps(poll: &TracedPoll) -> impl Iterator<Item = (usize, usize)> {
    let arrived = poll.arrived.unwrap_or(poll.before != poll.after || !poll.through.is_empty());
    let last = last_passed(poll).filter(|_| arrived).map(|from| (from, poll.after));
    let through = poll.through.iter().copied();
    [poll.before].into_iter().chain(through.clone()).zip(through).chain(last)
}

fn markup(Step { number, after, edges, ended_from, heading, notes }: &Step) -> String {
    let edges = list(edges.iter().map(|(from, to)| format!("{from}-{to}")));
    let from = list(ended_from);
    let notes: String = notes.iter().map(|note| format!(" <em>{note}</em>")).collect();
    format!(
        r#"<p class="poll" data-number="{number}" data-after="{after}" data-edges="{edges}" data-ended-from="{from}" hidden>{heading}{notes}</p>"#
    )
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
