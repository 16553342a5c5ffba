//! What a flip came to, and the count of that for each kind of decision.

use crate::Verdict;
use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    CompileError,
    /// A check of the debug build fails.
    Panic,
    SameLog,
    /// An endless loop counts as one too.
    OtherLog,
    MemoryError,
}

const HEADINGS: [&str; 5] = ["compile error", "panic", "same log", "other log", "memory error"];

/// What the runtime says when a check fails, and Rust when that happens during another panic.
const PANICS: [&str; 5] = [
    "a destructor panicked between two states",
    "explicit_fsm has a bug",
    "explicit_fsm ran code",
    "panic in a destructor during cleanup",
    "panic in a function that cannot unwind",
];

impl Outcome {
    /// `None` if the case does not compile without the attribute either.
    pub fn of(verdict: &Verdict) -> Option<Self> {
        let how = match verdict {
            Verdict::Invalid(_) => return None,
            Verdict::Refused(_) => return Some(Self::CompileError),
            Verdict::Same => return Some(Self::SameLog),
            Verdict::Excepted(how) | Verdict::Differs(how) => how,
        };
        // The report of a program that ended early starts with how it did.
        let is_crash = how.starts_with("signal:") || how.starts_with("exit status:");
        let is_valgrind = how.starts_with("exit status: 99");
        let lowered = how.split_once("then, lowered:").map_or("", |(_, log)| log);
        let has_moved = |line: &str| line.starts_with("poll") && line.contains("(MOVED)");
        Some(if is_valgrind || lowered.contains("(AGAIN)") || lowered.split("; ").any(has_moved) {
            Self::MemoryError
        } else if PANICS.iter().any(|panic| how.contains(panic)) {
            Self::Panic
        } else if is_crash && !how.contains("\nhangs") && !how.starts_with("exit status: 101") {
            Self::MemoryError
        } else {
            Self::OtherLog
        })
    }
}

#[derive(Default)]
pub struct Table(BTreeMap<String, [usize; HEADINGS.len()]>);

impl Table {
    pub fn add(&mut self, kind: &str, outcome: Outcome) {
        self.0.entry(kind.to_owned()).or_default()[outcome as usize] += 1;
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.0.values().map(|counts| counts[outcome as usize]).sum()
    }

    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = std::array::from_fn(|column| self.0.values().map(|row| row[column]).sum());
        write!(f, "{:12}{}", "", HEADINGS.map(|heading| format!("{heading:>15}")).concat())?;
        for (kind, counts) in self.kinds().zip(self.0.values()).chain([("all", &all)]) {
            write!(f, "\n{kind:12}{}", counts.map(|count| format!("{count:15}")).concat())?;
        }
        Ok(())
    }
}
