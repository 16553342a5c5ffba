//! Ejects the chosen functions of a text, in rounds. A round takes the functions that call no other
//! of those that are left, so that a caller can hold its callee's enum inline.

use crate::ask::{Compiler, Inquiry, Standing, which_are_send};
use crate::find::{Refusal, Site, find};
use crate::names::Taken;
use crate::package::{Package, Unit};
use crate::settle::{Code, Draft, Settler, share_in_place};
use crate::text::{Mark, Text};
use crate::tokens::leaves;
use crate::write::Rustfmt;
use explicit_fsm_lowering::eject::{self as printer, Subject};
use explicit_fsm_source::Error;
use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

const ABSENT: &str = "no target of the package compiles it; turn on the features that it needs";

/// A function that was asked for.
#[derive(Clone)]
pub struct Job {
    pub name: String,
    /// Its name in the text.
    pub mark: Mark,
    is_send: bool,
}

/// A function that has been ejected.
pub struct Done {
    pub job: Job,
    pub code: Code,
    /// Its attributes, and the heading of its `impl`, as the text has them.
    pub attributes: String,
    pub heading: Option<String>,
    pub indentation: String,
    /// The bytes that it had in the first text.
    pub extent: Range<usize>,
}

pub struct Run<'a> {
    pub path: &'a Path,
    pub folder: &'a Path,
    pub package: &'a Package,
    pub is_thorough: bool,
    pub may_borrow: bool,
    pub text: Text,
    pub done: Vec<Done>,
    /// Each with the place and the reason.
    pub refused: Vec<(Job, Mark, String)>,
}

impl Run<'_> {
    /// Ejects functions, each given by its name and where that is.
    pub fn eject(&mut self, chosen: &[(String, usize)]) -> Result<(), Error> {
        let job = |(name, at): &(String, usize)| Job {
            name: name.clone(),
            mark: self.text.mark(*at),
            is_send: false,
        };
        let mut jobs: Vec<_> = chosen.iter().map(job).collect();
        for unit in self.package.homes() {
            jobs = self.eject_in(unit, jobs)?;
        }
        self.refused.extend(jobs.into_iter().map(|job| (job.clone(), job.mark, ABSENT.to_owned())));
        Ok(())
    }

    /// Returns the jobs whose functions the unit does not have.
    fn eject_in(&mut self, unit: &Unit, mut jobs: Vec<Job>) -> Result<Vec<Job>, Error> {
        let (mut absent, mut rustfmt) = (Vec::new(), None);
        while !jobs.is_empty() {
            let text = self.text.now.clone();
            let sites = find(&text).map_err(|error| Error::new(self.path, error))?.sites;
            let mut left = self.locate(jobs, &sites);
            let compiler = Compiler { package: self.package, unit, text: &text };
            if rustfmt.is_none() {
                let sending =
                    which_are_send(compiler, &Vec::from_iter(left.iter().map(|it| it.1)))?;
                for (job, site) in &mut left {
                    job.is_send = sending.iter().any(|other| other.at() == site.at());
                }
            }
            let rustfmt = rustfmt.get_or_insert_with(|| Rustfmt::new(self.folder, unit.edition()));
            let next = next_round(&Vec::from_iter(left.iter().map(|it| it.1)));
            let round: Vec<_> =
                left.extract_if(.., |(_, site)| next.contains(&site.at())).collect();
            jobs = left.into_iter().map(|(job, _)| job).collect();
            let Self { is_thorough, may_borrow, .. } = *self;
            absent.extend(
                self.round(round, &Settler { compiler, rustfmt, is_thorough, may_borrow })?,
            );
        }
        Ok(absent)
    }

    /// Pairs each job with its function, and refuses those that need no question to rustc.
    fn locate<'s>(&mut self, jobs: Vec<Job>, sites: &'s [Site]) -> Vec<(Job, &'s Site)> {
        let mut located = Vec::new();
        for job in jobs {
            let at = self.text.latest(job.mark);
            let lost = Refusal { at, why: "the function around it was ejected first".to_owned() };
            let site = sites.iter().find(|site| site.at() == at).ok_or(lost);
            match site.and_then(|site| site.check_attributes().map(|()| site)) {
                Ok(site) => located.push((job, site)),
                Err(refusal) => self.refuse(job, refusal),
            }
        }
        located
    }

    /// Returns the jobs whose functions the unit does not have.
    fn round<'s>(
        &mut self,
        round: Vec<(Job, &'s Site)>,
        settler: &Settler<'s>,
    ) -> Result<Vec<Job>, Error> {
        let Compiler { unit, text, .. } = settler.compiler;
        let inquiry = |(number, (_, site)): (usize, &(Job, &'s Site))| {
            let (function, owner) = (site.function.clone(), site.owner.clone());
            let name = quote::format_ident!("__FsmMachine");
            Inquiry::new(site, Subject { function, owner, edition: unit.edition(), name, number })
        };
        let mut inquiries: Vec<_> = round.iter().enumerate().map(inquiry).collect();
        settler.compiler.ask(&mut inquiries)?;

        let mut taken = Taken::new(text);
        let types = inquiries.iter().flat_map(|inquiry| inquiry.facts.types.values());
        types.flatten().for_each(|ty| taken.add(ty));
        let (mut absent, mut jobs, mut drafts) = (Vec::new(), Vec::new(), Vec::new());
        for ((job, site), Inquiry { mut subject, facts, standing, .. }) in
            round.into_iter().zip(inquiries)
        {
            subject.name = taken.name_for(site);
            match standing {
                Standing::Absent => absent.push(job),
                Standing::Refused(refusal) => self.refuse(job, refusal),
                Standing::Open => {
                    match crate::printed(site, || printer::candidates(&subject, &facts)) {
                        Err(refusal) => self.refuse(job, refusal),
                        Ok(candidates) => {
                            drafts.push(settler.draft(site, job.is_send, candidates));
                            jobs.push(job);
                        }
                    }
                }
            }
        }
        settler.settle(&mut drafts)?;
        share_in_place(&mut drafts);

        let mut edits = Vec::new();
        for (job, Draft { site, outcome, .. }) in jobs.into_iter().zip(drafts) {
            match outcome {
                Err(refusal) => self.refuse(job, refusal),
                Ok(code) => {
                    edits.extend(code.edits(site, text));
                    self.finish(job, site, code);
                }
            }
        }
        self.text.edit(edits);
        Ok(absent)
    }

    fn refuse(&mut self, job: Job, Refusal { at, why }: Refusal) {
        self.refused.push((job, self.text.mark(at), why));
    }

    fn finish(&mut self, job: Job, site: &Site, code: Code) {
        let text = &self.text;
        let part = |range: Range<usize>| text.now[range].replace("\r\n", "\n");
        let earliest = |offset| text.earliest(text.mark(offset));
        self.done.push(Done {
            job,
            code,
            attributes: part(site.start..site.range.start),
            heading: site.heading.clone().map(part),
            indentation: crate::text::indentation(&text.now, site.start).to_owned(),
            extent: earliest(site.range.start)..earliest(site.range.end - 1),
        });
    }
}

/// Where the functions are that name none of the others, or else one of a circle. A name only
/// decides the order, so a wrong guess costs no more than a box.
fn next_round(sites: &[&Site]) -> Vec<usize> {
    let has_inside = |outer: &Site| sites.iter().any(|inner| outer.body().contains(&inner.at()));
    let callees = |site: &Site| {
        let words: HashSet<_> =
            leaves(&site.function.block).into_iter().map(|it| it.text).collect();
        let is_named =
            |other: &&&Site| other.at() != site.at() && words.contains(&other.name().to_string());
        sites.iter().filter(is_named).count()
    };
    let ranked = sites.iter().filter(|site| !has_inside(site)).map(|it| (callees(it), it.at()));
    let ranked: Vec<_> = ranked.collect();
    match ranked.iter().min() {
        Some((0, _)) => ranked.iter().filter(|(count, _)| *count == 0).map(|(_, at)| *at).collect(),
        least => least.map(|(_, at)| *at).into_iter().collect(),
    }
}
