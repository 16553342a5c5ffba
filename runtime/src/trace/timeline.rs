//! Prints a trace.

use super::{PollResult, Trace, TracedPoll};
use crate::inspect::COMPILER_MADE;
use crate::table::{Align::*, Table};
use core::fmt;
use core::time::Duration;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "trace of {} ({})", self.name.as_ref().unwrap_or(&self.function), self.file)?;
        let mut polls = Table::new([Right, Right, Right, Right, Right, Left, Left]);
        polls.row(["poll", "at", "took", "wakes", "clones", "result", "states"].map(String::from));
        let mut shown = 0;
        for poll in &self.polls {
            polls.note(left_out(poll.number.saturating_sub(shown).saturating_sub(1)));
            shown = poll.number;
            polls.row([
                poll.number.to_string(),
                format!("{:.1?}", Duration::from_nanos(poll.started_ns)),
                format!("{:.1?}", Duration::from_nanos(poll.took_ns)),
                poll.wakes.to_string(),
                poll.waker_clones.to_string(),
                match poll.result {
                    PollResult::Pending => "pending".into(),
                    PollResult::Ready => "ready".into(),
                    PollResult::Panicked => "panicked".into(),
                },
                self.path(poll),
            ]);
        }
        if self.polls.is_empty() {
            polls.note(left_out(self.polls_left_out));
        }
        polls.note(self.cancelled.then(|| "then dropped before it ended".into()));

        let mut states = Table::new([Left, Right, Right, Left]);
        states.row(["state", "line", "polls", ""].map(String::from));
        // No poll begins in `Done` or `Panicked`, unless by mistake.
        let waiting = self.states.len().saturating_sub(2);
        for (index, state) in self.states.iter().enumerate() {
            if index < waiting || state.polls > 0 {
                let label = state.compiler_made.then(|| format!("awaits a {COMPILER_MADE}"));
                let (line, polls) = (state.line.to_string(), state.polls.to_string());
                states.row([state.name.clone(), line, polls, label.unwrap_or_default()]);
            }
        }
        write!(f, "{polls}\n\n{states}")
    }
}

fn left_out(polls: u64) -> Option<String> {
    (polls > 0).then(|| format!("({polls} left out)"))
}

impl Trace {
    /// Such as `Start -> Price x3 -> Done`.
    fn path(&self, poll: &TracedPoll) -> String {
        let name = |state: usize| &self.states[state].name;
        if poll.arrived == Some(false) {
            return format!("still in {}", name(poll.after));
        }
        let mut steps = Vec::from([name(poll.before).clone()]);
        steps.extend(poll.through.chunk_by(usize::eq).map(|run| match run.len() {
            1 => name(run[0]).clone(),
            times => format!("{} x{times}", name(run[0])),
        }));
        steps.extend(left_out(poll.through_left_out));
        steps.push(name(poll.after).clone());
        steps.join(" -> ")
    }
}
