//! Asks rustc what the printer must know of some functions. Each question is one run of rustc for
//! all of them, with a probe in the place of each body.

mod mir;
mod probe;
mod send;
mod spelling;

pub use send::{send_check, which_are_send};

use crate::find::{Refusal, Site};
use crate::package::{Package, Problem, Unit};
use crate::text::{Edit, edited};
use explicit_fsm_lowering::eject::{self as printer, Facts, Probe, Subject, Use};
use explicit_fsm_source::Error;
use probe::Written;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use std::collections::BTreeMap;

/// A function on its way to being ejected.
pub struct Inquiry<'a> {
    pub site: &'a Site,
    pub subject: Subject,
    pub facts: Facts,
    /// The type of each value, as MIR has it.
    written_types: BTreeMap<usize, String>,
    pub standing: Standing,
}

pub enum Standing {
    Open,
    /// A `cfg` keeps the function out of the unit.
    Absent,
    Refused(Refusal),
}

impl<'a> Inquiry<'a> {
    pub fn new(site: &'a Site, subject: Subject) -> Self {
        let (facts, written_types) = Default::default();
        Self { site, subject, facts, written_types, standing: Standing::Open }
    }

    pub fn is_open(&self) -> bool {
        matches!(self.standing, Standing::Open)
    }

    /// The first reason is the one that is given.
    pub fn refuse(&mut self, refusal: Refusal) {
        if self.is_open() {
            self.standing = Standing::Refused(refusal);
        }
    }

    fn probe(&self, probe: Probe) -> Result<TokenStream, Refusal> {
        // The probe for types is used twice, and must be the same each time.
        let facts = if probe == Probe::Types { &Facts::default() } else { &self.facts };
        crate::printed(self.site, || printer::probe(&self.subject, probe, facts))
    }

    /// An item of its probe that MIR lists if the function is compiled at all.
    fn witness(&self) -> syn::Ident {
        format_ident!("__fsm_is_compiled_{}", self.subject.number)
    }
}

/// The file as it now stands, in one unit of its package.
#[derive(Clone, Copy)]
pub struct Compiler<'a> {
    pub package: &'a Package,
    pub unit: &'a Unit,
    pub text: &'a str,
}

/// What rustc made of the probes.
struct Reply {
    errors: Vec<Problem>,
    mir: String,
}

impl Compiler<'_> {
    /// Finds the facts of each function, or changes its standing.
    pub fn ask(self, inquiries: &mut [Inquiry]) -> Result<(), Error> {
        self.types(inquiries)?;
        self.uses(inquiries)?;
        for inquiry in inquiries.iter_mut().filter(|inquiry| inquiry.is_open()) {
            if let Some(function) = printer::with_stated_moves(&inquiry.subject, &inquiry.facts) {
                (inquiry.subject.function, inquiry.facts) = (function, Facts::default());
                self.types(std::slice::from_mut(inquiry))?;
                self.uses(std::slice::from_mut(inquiry))?;
            }
        }
        self.borrows(inquiries)?;
        spelling::spell(self, inquiries)
    }

    fn types(self, inquiries: &mut [Inquiry]) -> Result<(), Error> {
        let body = |inquiry: &Inquiry| {
            let (probe, witness) = (inquiry.probe(Probe::Types)?, inquiry.witness());
            Ok(Some(quote!({ fn #witness() {} #probe })))
        };
        let compile = |text: &str| {
            Ok(match self.package.mir(self.unit, text)? {
                Ok(mir) => Reply { errors: Vec::new(), mir },
                Err(errors) => Reply { errors, mir: String::new() },
            })
        };
        self.run(inquiries, &body, &compile, &|_, _| false, &mut |inquiry, _, reply| {
            if !reply.mir.contains(&format!("{}(", inquiry.witness())) {
                inquiry.standing = Standing::Absent;
                return Ok(());
            }
            let reading = mir::read(&reply.mir, inquiry.subject.number);
            let reading = reading.map_err(|why| Refusal { at: inquiry.site.at(), why })?;
            (inquiry.facts.droppable, inquiry.facts.drops) = (reading.droppable, reading.drops);
            inquiry.written_types = reading.types;
            Ok(())
        })
    }

    fn borrows(self, inquiries: &mut [Inquiry]) -> Result<(), Error> {
        let assigned =
            |probe: &Written, error: &Problem| match probe.statement("__fsm_borrowed", error) {
                Some(&[_, exit, value]) if !matches!(&*error.code, "E0381" | "E0382") => {
                    Some((exit, value))
                }
                _ => None,
            };
        let body = |inquiry: &Inquiry| inquiry.probe(Probe::Borrows).map(Some);
        // A value may have been moved where it is asked about, and rustc then says that as well.
        let is_answer = |probe: &Written, error: &Problem| {
            is_of_the_borrow_checker(error) && probe.statement("__fsm_borrowed", error).is_some()
        };
        self.check(inquiries, &body, &is_answer, &mut |inquiry, probe, reply| {
            inquiry.facts.borrowed =
                reply.errors.iter().filter_map(|it| assigned(probe, it)).collect();
            Ok(())
        })
    }

    fn uses(self, inquiries: &mut [Inquiry]) -> Result<(), Error> {
        let body = |inquiry: &Inquiry| inquiry.probe(Probe::Uses).map(Some);
        let is_answer = |_: &Written, error: &Problem| is_of_the_borrow_checker(error);
        self.check(inquiries, &body, &is_answer, &mut |inquiry, probe, reply| {
            for error in &reply.errors {
                let Some(&[_, site]) = probe.marker("__fsm_use", error) else { continue };
                match error.code.as_str() {
                    "E0507" | "E0508" | "E0509" => _ = inquiry.facts.uses.insert(site, Use::Move),
                    "E0594" | "E0596" => _ = inquiry.facts.uses.entry(site).or_insert(Use::Mutable),
                    _ => {}
                }
            }
            Ok(())
        })
    }

    fn check(
        self,
        inquiries: &mut [Inquiry],
        body: &Body,
        is_answer: &IsAnswer,
        read: &mut Read,
    ) -> Result<(), Error> {
        let compile = |text: &str| {
            Ok(Reply { errors: self.package.errors(self.unit, text)?, mir: String::new() })
        };
        self.run(inquiries, body, &compile, is_answer, read)
    }

    /// An error that is no answer refuses its function. It may have kept rustc from answering for
    /// the others, so those are asked about again.
    fn run(
        self,
        inquiries: &mut [Inquiry],
        body: &Body,
        compile: &dyn Fn(&str) -> Result<Reply, Error>,
        is_answer: &IsAnswer,
        read: &mut Read,
    ) -> Result<(), Error> {
        let (mut probes, mut edits) = (Vec::new(), Vec::new());
        for (index, inquiry) in inquiries.iter_mut().enumerate().filter(|(_, it)| it.is_open()) {
            match body(inquiry) {
                Err(refusal) => inquiry.refuse(refusal),
                Ok(None) => {}
                Ok(Some(tokens)) => {
                    let (probe, text) = Written::new(tokens, inquiry.site);
                    probes.push((index, probe));
                    edits.push(Edit { range: inquiry.site.body(), text });
                }
            }
        }
        if probes.is_empty() {
            return Ok(());
        }
        let (text, regions) = edited(self.text, &edits);
        probes.iter_mut().zip(regions).for_each(|((_, probe), region)| probe.region = region);
        let reply = compile(&text)?;
        crate::log(&text, &reply.errors);

        let (mut is_spoilt, mut stray) = (false, None);
        for error in &reply.errors {
            match probes.iter().find(|(_, probe)| error.within(&probe.region).is_some()) {
                Some((_, probe)) if is_answer(probe, error) => {}
                Some((index, probe)) => {
                    inquiries[*index].refuse(probe.refusal(error));
                    is_spoilt = true;
                }
                None => stray = stray.or(Some(error)),
            }
        }
        match (stray, &probes[..]) {
            _ if is_spoilt => self.run(inquiries, body, compile, is_answer, read)?,
            (Some(error), [(index, probe)]) => inquiries[*index].refuse(probe.refusal(error)),
            (Some(_), _) => {
                for alone in inquiries.chunks_mut(1) {
                    self.run(alone, body, compile, is_answer, read)?;
                }
            }
            (None, _) => {
                for (index, probe) in &probes {
                    let inquiry = &mut inquiries[*index];
                    read(inquiry, probe, &reply).unwrap_or_else(|refusal| inquiry.refuse(refusal));
                }
            }
        }
        Ok(())
    }
}

/// Gives the probe of a function, if there is anything to ask about it.
type Body<'a> = dyn Fn(&Inquiry) -> Result<Option<TokenStream>, Refusal> + 'a;
type IsAnswer<'a> = dyn Fn(&Written, &Problem) -> bool + 'a;
type Read<'a> = dyn FnMut(&mut Inquiry, &Written, &Reply) -> Result<(), Refusal> + 'a;

fn is_of_the_borrow_checker(error: &Problem) -> bool {
    let number = error.code.strip_prefix('E').and_then(|digits| digits.parse().ok());
    let of_lifetimes = ["lifetime may not live long enough", "captured variable cannot escape"];
    matches!(number, Some(373 | 381..=384 | 499..=510 | 515 | 521 | 524 | 594..=597 | 713 | 716))
        || of_lifetimes.iter().any(|start| error.message.starts_with(start))
}
