//! Sorts functions into batches, and judges one batch on each core.

use crate::batch::Batch;
use crate::toolchain::{Options, Toolchain};
use crate::{Function, Result, Verdict};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::thread;

/// A larger batch shares more of rustc's work, but more often has a refusal and is compiled twice.
const BATCH: usize = 8;

pub struct Judge {
    pub(crate) toolchain: Toolchain,
    pub(crate) valgrind: bool,
    pub(crate) eject: Option<PathBuf>,
}

/// Groups functions that can be compiled together, each with its index among all. Those that are
/// often refused keep to themselves.
fn batches(
    functions: impl Iterator<Item = Function>,
) -> impl Iterator<Item = Vec<(usize, Function)>> {
    let (mut functions, mut open) = (functions.enumerate().fuse(), BTreeMap::new());
    std::iter::from_fn(move || {
        for (index, function) in functions.by_ref() {
            let often_refused = function.topics.iter().any(|topic| topic.is_often_refused());
            let key = (function.edition, function.is_library(), often_refused);
            let batch: &mut Vec<_> = open.entry(key).or_default();
            batch.push((index, function));
            if batch.len() == BATCH {
                return open.remove(&key);
            }
        }
        open.pop_first().map(|(_, batch)| batch)
    })
}

impl Judge {
    pub fn new(options: &Options) -> Result<Self> {
        let eject = options.eject.as_ref().map(std::path::absolute).transpose()?;
        Ok(Self { toolchain: Toolchain::new(options)?, valgrind: options.valgrind, eject })
    }

    /// Reports each function with its index and its verdict, as soon as that is known.
    pub fn each(
        &self,
        functions: impl Iterator<Item = Function> + Send,
        mut report: impl FnMut(usize, &Function, Verdict),
    ) -> Result<()> {
        let batches = Mutex::new(batches(functions));
        let next = || batches.lock().expect("the generator does not panic").next();
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for _ in 0..thread::available_parallelism()?.get() {
                let sender = sender.clone();
                scope.spawn(move || {
                    std::iter::from_fn(next).try_for_each(|batch| {
                        let functions: Vec<_> = batch.iter().map(|(_, each)| each).collect();
                        let verdicts = Batch::judge(self, &functions);
                        sender.send((batch, verdicts)).ok()
                    })
                });
            }
            drop(sender);
            for (batch, verdicts) in receiver {
                for ((index, function), verdict) in batch.into_iter().zip(verdicts?) {
                    report(index, &function, verdict);
                }
            }
            Ok(())
        })
    }

    pub fn verdicts(&self, functions: &[Function]) -> Result<Vec<Verdict>> {
        let mut verdicts = BTreeMap::new();
        self.each(functions.iter().cloned(), |index, _, verdict| {
            verdicts.insert(index, verdict);
        })?;
        Ok(verdicts.into_values().collect())
    }
}
