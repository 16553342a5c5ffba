//! Counts verdicts by kind.

use crate::{Function, Judge, Result};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

#[derive(Default)]
pub struct Tally {
    /// For each kind, the length and the seed of each function.
    kinds: BTreeMap<String, Vec<(usize, u64)>>,
    awaits: usize,
}

impl Tally {
    /// Generates and judges the functions of these seeds.
    pub fn add(&mut self, judge: &Judge, seeds: Range<u64>) -> Result<()> {
        let functions: Vec<_> = seeds.map(Function::generate).collect();
        for (function, verdict) in functions.iter().zip(judge.verdicts(&functions)?) {
            let source = function.plain();
            self.awaits += source.matches(".await").count();
            self.kinds.entry(verdict.kind()).or_default().push((source.len(), function.seed));
        }
        Ok(())
    }

    /// How many functions have a verdict whose kind starts with `prefix`.
    pub fn count(&self, prefix: &str) -> usize {
        let kinds = self.kinds.iter().filter(|(kind, _)| kind.starts_with(prefix));
        kinds.map(|(_, functions)| functions.len()).sum()
    }

    pub fn summary(&self) -> String {
        let counts = ["same", "refused", "differs", "invalid"]
            .map(|kind| format!("{} {kind}", self.count(kind)));
        format!("{} functions with {} awaits: {}", self.count(""), self.awaits, counts.join(", "))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (kind, functions) in self.kinds.iter().filter(|(kind, _)| *kind != "same") {
            let mut shortest = functions.clone();
            shortest.sort_unstable();
            let seeds: Vec<_> = shortest.iter().take(12).map(|(_, seed)| seed).collect();
            writeln!(f, "{:5} {kind}\n      shortest: {seeds:?}", functions.len())?;
        }
        f.write_str(&self.summary())
    }
}
