//! Counts verdicts by kind and by topic.

use crate::{Function, Topic, Verdict};
use clap::ValueEnum;
use std::collections::BTreeSet;
use std::fmt;

const VERDICTS: [&str; 5] = ["same", "excepted", "refused", "differs", "invalid"];

struct Entry {
    kind: String,
    length: usize,
    seed: u64,
    topics: Vec<Topic>,
}

#[derive(Default)]
pub struct Tally {
    entries: Vec<Entry>,
    awaits: usize,
}

impl Tally {
    pub fn add(&mut self, function: &Function, verdict: &Verdict) {
        let (source, seed, topics) = (function.plain(), function.seed, function.topics.clone());
        self.awaits += source.matches(".await").count();
        self.entries.push(Entry { kind: verdict.kind(), length: source.len(), seed, topics });
    }

    /// How many functions have a verdict whose kind starts with `prefix`.
    pub fn count(&self, prefix: &str) -> usize {
        self.entries.iter().filter(|entry| entry.kind.starts_with(prefix)).count()
    }

    pub fn summary(&self) -> String {
        let counts = VERDICTS.map(|kind| format!("{} {kind}", self.count(kind)));
        format!("{} functions with {} awaits: {}", self.count(""), self.awaits, counts.join(", "))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds: BTreeSet<_> = self.entries.iter().map(|entry| &entry.kind).collect();
        for kind in kinds.into_iter().filter(|kind| *kind != "same") {
            let mut all: Vec<_> = self.entries.iter().filter(|entry| entry.kind == *kind).collect();
            all.sort_by_key(|entry| (entry.length, entry.seed));
            let seeds: Vec<_> = all.iter().take(12).map(|entry| entry.seed).collect();
            writeln!(f, "{:5} {kind}\n      shortest: {seeds:?}", all.len())?;
        }
        writeln!(f, "{:16}{}", "", VERDICTS.map(|kind| format!("{kind:>9}")).concat())?;
        for topic in Topic::value_variants() {
            let entries = self.entries.iter().filter(|entry| entry.topics.contains(topic));
            let count = |kind| entries.clone().filter(|each| each.kind.starts_with(kind)).count();
            if count("") > 0 {
                let counts = VERDICTS.map(|kind| format!("{:9}", count(kind)));
                writeln!(f, "{topic:16}{}", counts.concat())?;
            }
        }
        f.write_str(&self.summary())
    }
}
