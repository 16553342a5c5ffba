//! Finds, for each of some functions, the first of the printer's candidates that rustc accepts.

use crate::ask::{Compiler, send_check};
use crate::find::{Refusal, Site};
use crate::lints;
use crate::package::Problem;
use crate::text::{Edit, edited};
use crate::write::{Rustfmt, Writer};
use explicit_fsm_lowering::eject::{self as printer, Ejected};
use explicit_fsm_source::Error;
use std::collections::HashSet;
use std::ops::Range;

const ADD_IT: &str = "run `cargo add pin-project-lite`";

/// A function and its candidates.
pub struct Draft<'a> {
    pub site: &'a Site,
    /// Whether the async fn's future is known to be `Send`.
    is_send: bool,
    untried: std::vec::IntoIter<Ejected>,
    /// What is wrong with the first candidate that failed.
    fault: Option<String>,
    pub outcome: Result<Code, Refusal>,
}

/// A candidate as text.
#[derive(Clone)]
pub struct Code {
    pub function: String,
    pub items: String,
    /// The type `InPlace`, if it is needed and the function's module lacks it.
    pub in_place: Option<String>,
    pub needs_pin_project: bool,
}

pub struct Settler<'a> {
    pub compiler: Compiler<'a>,
    pub rustfmt: &'a Rustfmt,
    /// Whether to check every unit that a change bears on, and not only the compiler's.
    pub is_thorough: bool,
    /// Whether the code may need pin-project-lite where the package lacks it.
    pub may_borrow: bool,
}

impl<'a> Settler<'a> {
    pub fn draft(&self, site: &'a Site, is_send: bool, candidates: Vec<Ejected>) -> Draft<'a> {
        let outcome = Err(Refusal { at: site.at(), why: "it has no plain form".to_owned() });
        let mut draft =
            Draft { site, is_send, untried: candidates.into_iter(), fault: None, outcome };
        self.advance(&mut draft);
        draft
    }

    /// Leaves each draft with code that compiles along with the others', or with a refusal.
    pub fn settle(&self, drafts: &mut [Draft]) -> Result<(), Error> {
        if !self.settle_from(0, drafts)? {
            // No function is to blame for some error, so they are added one by one.
            for index in 0..drafts.len() {
                self.settle_from(index, &mut drafts[..=index])?;
            }
        }
        Ok(())
    }

    /// Those before `first` are settled. Gives up where it cannot tell which of the rest to change.
    fn settle_from(&self, first: usize, drafts: &mut [Draft]) -> Result<bool, Error> {
        let Compiler { package, unit, text } = self.compiler;
        loop {
            let open = (first..drafts.len()).filter(|&index| drafts[index].outcome.is_ok());
            let open: Vec<_> = open.collect();
            if open.is_empty() {
                return Ok(true);
            }
            let trial = Trial::new(text, drafts);
            let problems = match self.is_thorough {
                true => package.all_problems(&trial.text)?,
                false => package.problems(unit, &trial.text)?,
            };
            crate::log(&trial.text, &problems);
            let is_fault = |it: &&Problem| it.is_error && !lints::is_harmless(it);
            let mut has_changed = false;
            for &index in &open {
                let (draft, regions) = (&mut drafts[index], &trial.regions[index]);
                let is_own =
                    |it: &&Problem| regions.iter().any(|region| it.within(region).is_some());
                if let Some(fault) = problems.iter().filter(is_fault).find(is_own) {
                    self.reject(draft, fault, fault.within(&regions[SEND]).is_some());
                    has_changed = true;
                } else if let Ok(code) = &mut draft.outcome {
                    has_changed |= lints::mend(&mut code.function, &regions[FUNCTION], &problems);
                    has_changed |= lints::mend(&mut code.items, &regions[ITEMS], &problems);
                }
            }
            match (problems.iter().find(|problem| problem.is_error), &open[..]) {
                _ if has_changed => {}
                (None, _) => return Ok(true),
                (Some(fault), &[index]) => self.reject(&mut drafts[index], fault, false),
                (Some(_), _) => return Ok(false),
            }
        }
    }

    fn reject(&self, draft: &mut Draft, fault: &Problem, is_of_send: bool) {
        let what =
            if is_of_send { "would not be `Send`, as it is now" } else { "does not compile" };
        let why = draft.fault.get_or_insert_with(|| format!("its plain form {what}: {fault}"));
        draft.outcome = Err(Refusal { at: draft.site.at(), why: why.clone() });
        self.advance(draft);
    }

    /// Takes the next candidate, if there is one.
    fn advance(&self, draft: &mut Draft) {
        let (site, package) = (draft.site, self.compiler.package);
        let Some(Ejected { function, items, needs_in_place, needs_pin_project }) =
            draft.untried.next()
        else {
            return;
        };
        if needs_pin_project
            && package.lacks_pin_project()
            && !(self.may_borrow && package.borrow_pin_project())
        {
            let why = format!("a future lies inline in it, which needs pin-project-lite; {ADD_IT}");
            return draft.outcome = Err(Refusal { at: site.at(), why });
        }
        let writer = Writer { site, text: self.compiler.text, rustfmt: self.rustfmt };
        draft.outcome = crate::printed(site, || {
            let (function, items) = writer.machine(function, items)?;
            let in_place = (needs_in_place && !site.scope.has_in_place).then(printer::in_place);
            let in_place = in_place.map(|tokens| writer.items(tokens)).transpose()?;
            Ok(Code { function, items, in_place, needs_pin_project })
        });
    }
}

/// Takes `InPlace` from each draft whose module gets it from an earlier one.
pub fn share_in_place(drafts: &mut [Draft]) {
    let mut scopes = HashSet::new();
    for Draft { site, outcome, .. } in drafts {
        if let Ok(code) = outcome {
            code.in_place.take_if(|_| !scopes.insert(site.scope.number));
        }
    }
}

const FUNCTION: usize = 0;
const ITEMS: usize = 2;
const SEND: usize = 4;

impl Code {
    /// The function, a gap, the items and `InPlace`.
    pub fn edits(&self, site: &Site, text: &str) -> [Edit; 4] {
        // A comment after the closing brace stays with it.
        let rest = text[site.item.end..].split(['\r', '\n']).next().unwrap_or_default();
        let is_last = rest.trim().is_empty() || rest.trim_start().starts_with("//");
        let after = site.item.end + if is_last { rest.len() } else { 0 };
        let in_place = self.in_place.as_ref().map(|text| format!("\n\n{text}"));
        [
            Edit { range: site.range.clone(), text: self.function.clone() },
            Edit::insert(after, "\n\n".to_owned()),
            Edit::insert(after, self.items.clone()),
            Edit::insert(after, in_place.unwrap_or_default()),
        ]
    }
}

/// The file with the code of some drafts.
struct Trial {
    text: String,
    /// By draft, the bytes of its edits and then of the check that it is still `Send`.
    regions: Vec<Vec<Range<usize>>>,
}

impl Trial {
    fn new(text: &str, drafts: &[Draft]) -> Self {
        let (mut edits, mut scopes) = (Vec::new(), HashSet::new());
        for Draft { site, outcome, is_send, .. } in drafts {
            let nothing = || Edit::insert(0, String::new());
            let Ok(mut code) = outcome.as_ref().cloned() else {
                edits.extend(std::iter::repeat_with(nothing).take(SEND + 1));
                continue;
            };
            code.in_place.take_if(|_| !scopes.insert(site.scope.number));
            edits.extend(code.edits(site, text));
            edits.push(send_check(site).filter(|_| *is_send).unwrap_or_else(nothing));
        }
        let (text, regions) = edited(text, &edits);
        Self { text, regions: regions.chunks(SEND + 1).map(<[_]>::to_vec).collect() }
    }
}
