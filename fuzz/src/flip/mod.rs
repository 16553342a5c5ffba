//! Reverses one decision of the lowering at a time, over the cases of `tests/exact`, and tells what
//! comes of it. In a debug build that must never be a memory error.
//!
//! The attribute is built with `--cfg explicit_fsm_flips`, and takes its orders from comments.

mod cases;
mod outcome;

use crate::{Function, Judge, Options, Result, Verdict};
use cases::Case;
pub use outcome::{Outcome, Table};
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::sync::Mutex;
use tempfile::TempDir;

/// How many functions rustc expands at once.
const AT_ONCE: usize = 16;

/// Which flips to make.
#[derive(clap::Args, Default)]
pub struct Choice {
    /// Make only this many flips of each kind, chosen at random
    #[arg(long, value_name = "COUNT")]
    pub sample: Option<usize>,
    /// The seed of that choice
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// Use only the cases whose `folder/name` contains one of these
    #[arg(long, value_delimiter = ',')]
    pub case: Vec<String>,
    /// Flip only the decisions whose description has the words of one of these, such as `LastUse true`
    #[arg(long, value_delimiter = ',')]
    pub only: Vec<String>,
}

/// One decision in one case.
#[derive(Clone)]
pub struct Flip {
    pub case: String,
    /// Its kind, the line of the lowering that makes it, its verdict and its subject.
    pub decision: String,
    source: String,
}

impl Flip {
    pub fn kind(&self) -> &str {
        self.decision.split(' ').next().unwrap_or_default()
    }
}

/// What the lowering wrote down about a file.
#[derive(Default)]
struct Notes {
    decisions: Vec<String>,
    /// Hashes of the expansions. There is none of a function that is refused.
    expansions: Vec<String>,
}

pub struct Flipper {
    judge: Judge,
    is_checked: bool,
}

/// Takes one from each list in turn.
fn in_turn<T>(lists: impl IntoIterator<Item = Vec<T>>) -> Vec<T> {
    let mut all = Vec::from_iter(lists.into_iter().flat_map(|list| list.into_iter().enumerate()));
    all.sort_by_key(|&(round, _)| round);
    all.into_iter().map(|(_, each)| each).collect()
}

impl Flipper {
    /// Unless `is_checked`, there is no checked copy and no ledger. Uses valgrind if it is installed.
    pub fn new(is_checked: bool) -> Result<Self> {
        let valgrind = std::process::Command::new("valgrind").arg("--version").output().is_ok();
        let options =
            Options { valgrind, flips: true, no_ledger: !is_checked, ..Options::default() };
        Ok(Self { judge: Judge::new(&options)?, is_checked })
    }

    /// Has rustc expand files, and do no more.
    fn notes(&self, sources: impl IntoIterator<Item = String>) -> Result<Vec<Notes>> {
        let (folder, mut roots, mut files) = (TempDir::new()?, BTreeMap::new(), Vec::new());
        for (index, source) in sources.into_iter().enumerate() {
            let (file, function) =
                (folder.path().join(format!("case{index}")), Function::written(source));
            fs::write(file.with_extension("rs"), function.code + "//@ notes\n")?;
            *roots.entry(function.edition).or_insert(String::new()) += &format!("mod case{index};");
            files.push(file.with_extension("notes"));
        }
        for (edition, root) in roots {
            fs::write(folder.path().join("root.rs"), root)?;
            let flags = ["--crate-type=lib", "--emit=dep-info"];
            self.judge.toolchain.compile(folder.path(), "root.rs".as_ref(), edition, &flags)?;
        }
        let read = |file| {
            let text = fs::read_to_string(file).unwrap_or_default();
            let (expansions, decisions) =
                text.lines().map(str::to_owned).partition(|line| line.starts_with('#'));
            Notes { decisions, expansions }
        };
        Ok(files.iter().map(read).collect())
    }

    /// The chosen flips, one of each kind in turn. Those that leave the expansion as it is, or as
    /// another flip has made it, are passed over.
    pub fn flips(&self, choice: &Choice) -> Result<impl Iterator<Item = Result<Flip>> + Send> {
        let cases = cases::read(&choice.case)?;
        let notes = self.notes(cases.iter().map(|case| case.source.clone()))?;
        // Each line of the lowering and each verdict gets its turn, however rare it is.
        let mut kinds: BTreeMap<&str, BTreeMap<_, Vec<_>>> = BTreeMap::new();
        for (index, notes) in notes.iter().enumerate() {
            let is_wanted = |decision: &&String| {
                let has_words =
                    |words: &String| words.split(' ').all(|word| decision.contains(word));
                choice.only.is_empty() || choice.only.iter().any(has_words)
            };
            for decision in notes.decisions.iter().filter(is_wanted) {
                let words = Vec::from_iter(decision.split(' ').take(3));
                let same = kinds.entry(words[0]).or_default().entry(words).or_default();
                same.push((index, decision.clone()));
            }
        }
        let mut rng = fastrand::Rng::with_seed(choice.seed);
        let mut queues = Vec::from_iter(kinds.into_values().map(|mut lists| {
            lists.values_mut().for_each(|list| rng.shuffle(list));
            let waiting = in_turn(lists.into_values()).into_iter();
            Queue { waiting, ready: Vec::new(), left: choice.sample.unwrap_or(usize::MAX) }
        }));
        queues.reverse();
        let mut seen =
            HashSet::from_iter(notes.into_iter().map(|notes| notes.expansions).enumerate());
        Ok(std::iter::from_fn(move || {
            loop {
                let mut queue = queues.pop()?;
                if let Some(flip) = self.next_of(&mut queue, &cases, &mut seen).transpose() {
                    queues.insert(0, queue);
                    return Some(flip);
                }
            }
        }))
    }

    fn next_of(
        &self,
        queue: &mut Queue,
        cases: &[Case],
        seen: &mut HashSet<(usize, Vec<String>)>,
    ) -> Result<Option<Flip>> {
        while queue.left > 0 && queue.ready.is_empty() && queue.waiting.len() > 0 {
            let flips =
                Vec::from_iter(queue.waiting.by_ref().take(AT_ONCE).map(|(index, decision)| {
                    let source = format!("{}//@ flip: {decision}\n", cases[index].source);
                    (index, Flip { case: cases[index].name.clone(), decision, source })
                }));
            let notes = self.notes(flips.iter().map(|(_, flip)| flip.source.clone()))?;
            for ((index, flip), notes) in flips.into_iter().zip(notes) {
                if queue.left > 0 && seen.insert((index, notes.expansions)) {
                    queue.left -= 1;
                    queue.ready.insert(0, flip);
                }
            }
        }
        Ok(queue.ready.pop())
    }

    /// Reports each flip as soon as its outcome is known, with the table so far.
    pub fn run(
        &self,
        flips: impl Iterator<Item = Result<Flip>> + Send,
        mut report: impl FnMut(&Flip, Outcome, &Verdict, &Table),
    ) -> Result<Table> {
        let (made, mut failure, mut table) = (Mutex::new(Vec::new()), None, Table::default());
        let made = || made.lock().expect("nothing panics with the lock");
        let order = if self.is_checked { "" } else { "//@ unchecked\n" };
        let functions = flips.map_while(|flip| {
            let flip = flip.map_err(|error| failure = Some(error)).ok()?;
            made().push(flip.clone());
            Some(Function::written(flip.source + order))
        });
        let mut invalid = None;
        self.judge.each(functions, |index, _, verdict| {
            let flip = made()[index].clone();
            match Outcome::of(&verdict) {
                Some(outcome) => {
                    table.add(flip.kind(), outcome);
                    report(&flip, outcome, &verdict, &table);
                }
                None => invalid = Some(format!("{}: {verdict}", flip.case).into()),
            }
        })?;
        failure.or(invalid).map_or(Ok(table), Err)
    }
}

/// The decisions of one kind.
struct Queue {
    /// With the index of the case.
    waiting: std::vec::IntoIter<(usize, String)>,
    /// Those that are known to change the expansion, last first.
    ready: Vec<Flip>,
    /// How many more are wanted.
    left: usize,
}
