//! `cargo fsm eject`: rewrites the async fns of a file as enums with a `poll`.
//!
//! | Part | What it does |
//! |---|---|
//! | `package` | Has cargo check the package, and runs rustc again on copies. |
//! | `ask` | Learns types, drops, borrows and moves from probes that the lowering prints. |
//! | `write` | Lays out the lowering's candidates, with the user's comments. |
//! | `settle` | Keeps the first candidate that compiles. |
//! | `run` | Does that for each function, callees first. |
//!
//! This crate is a detail of `cargo-fsm`, and its API follows no stability promise.

#![forbid(unsafe_code)]

mod ask;
mod file;
mod find;
mod lints;
mod names;
mod package;
mod run;
mod settle;
mod text;
mod tokens;
mod write;

pub use package::wrap_rustc;

use explicit_fsm_lowering::Edition;
use explicit_fsm_source::{Editions, Error, Source};
use file::File;
use find::{Found, Refusal, Site};
use package::Package;
use run::{Done, Run};
use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use text::Text;

const IN_MACRO: &str = "it is inside a macro, which may change it or use it more than once; \
    write it out first";

/// What to eject.
pub struct Request<'a> {
    pub file: &'a Path,
    /// Without one, every async fn of the file.
    pub function: Option<&'a str>,
    pub in_place: bool,
    pub allow_dirty: bool,
    /// The options of `cargo check`.
    pub cargo: Vec<OsString>,
}

/// What came of a request.
#[derive(Default)]
pub struct Outcome {
    /// The code, unless it went into the file.
    pub code: String,
    pub notes: Vec<Error>,
    /// One for each function that stays as it was.
    pub refusals: Vec<Error>,
}

/// Call it inside [`on_large_stack`](explicit_fsm_source::on_large_stack).
pub fn eject(request: &Request) -> Result<Outcome, Error> {
    let path = request.file;
    // The edition does not bear on which functions there are.
    let source = Source::read(path, &mut Editions::new(Some(Edition::E2024)))?;
    let file = File::read(path)?;
    let found = find::find(file.text()).map_err(|error| Error::new(path, error))?;
    let (chosen, in_macros) = choose(request, &source, &found)?;
    let refusal = |name: &str, why: &str, before: &str| {
        Error::new(path, format!("cannot eject `{name}`: {why}")).after(before)
    };
    let mut outcome = Outcome::default();
    if chosen.is_empty() {
        let refused =
            in_macros.iter().map(|(name, at)| refusal(name, IN_MACRO, &file.text()[..*at]));
        outcome.refusals.extend(refused);
        outcome
            .notes
            .extend(in_macros.is_empty().then(|| Error::new(path, "the file has no async fn")));
        return Ok(outcome);
    }
    if request.in_place {
        file.check_writable()?;
        if !request.allow_dirty {
            file.check_committed()?;
        }
    }

    let package = Package::check(path, &request.cargo)?;
    let run = run(request, &file, &package, &chosen)?;
    let first = Text::new(file.text());
    let in_macros = in_macros.iter().map(|(name, at)| (name, first.mark(*at), IN_MACRO));
    let refused = run.refused.iter().map(|(job, mark, why)| (&job.name, *mark, why.as_str()));
    for (name, mark, why) in refused.chain(in_macros) {
        // A place is one in the file as it is left.
        let before = match request.in_place {
            true => &run.text.now[..run.text.latest(mark)],
            false => &file.text()[..run.text.earliest(mark)],
        };
        outcome.refusals.push(refusal(name, why, before));
    }
    outcome.refusals.sort_by_key(|error| error.place);

    if !request.in_place {
        outcome.code = listing(&run.done);
        if run.done.iter().any(|it| it.code.needs_pin_project) && package.lacks_pin_project() {
            let note = "this code needs pin-project-lite; run `cargo add pin-project-lite`";
            outcome.notes.push(Error::new(path, note));
        }
    } else if !run.done.is_empty() {
        file.replace(&run.text.now)?;
        let names: Vec<_> = run.done.iter().map(|done| format!("`{}`", done.job.name)).collect();
        outcome.notes.push(Error::new(path, format!("ejected {}", names.join(", "))));
    }
    Ok(outcome)
}

/// Names of functions, each with where it is.
type Named = Vec<(String, usize)>;

/// The functions that the request means: those that are written out, and those inside macros.
fn choose(request: &Request, source: &Source, found: &Found) -> Result<(Named, Named), Error> {
    let named = |function: &explicit_fsm_source::Function| {
        let is_it = |site: &&Site| {
            let end = site.function.block.brace_token.span.close().end();
            !function.is_block() && (end.line, end.column) == function.extent.end
        };
        Some((function.name.clone(), found.sites.iter().find(is_it)?.at()))
    };
    let Some(name) = request.function else {
        return Ok((source.functions.iter().filter_map(named).collect(), found.in_macros.clone()));
    };
    let own = name.rsplit("::").next().and_then(|last| last.split('@').next());
    let in_macros = found.in_macros.iter().filter(|(other, _)| Some(other.as_str()) == own);
    match (source.function(name).map(named), in_macros.cloned().collect::<Named>()) {
        (Ok(Some(chosen)), _) => Ok((vec![chosen], Vec::new())),
        (_, in_macros) if !in_macros.is_empty() => Ok((Vec::new(), in_macros)),
        (Err(error), _) => Err(error),
        (Ok(None), _) => {
            let why = format!("`{name}` is an async block; move its code to an async fn first");
            Err(Error::new(request.file, why))
        }
    }
}

/// Checks each candidate in one unit, and the result in all. Only if that fails is each candidate
/// checked in all.
fn run<'a>(
    request: &Request,
    file: &'a File,
    package: &'a Package,
    chosen: &Named,
) -> Result<Run<'a>, Error> {
    let attempt = |is_thorough| {
        let mut run = Run {
            path: &file.path,
            folder: file.folder(),
            package,
            is_thorough,
            may_borrow: !request.in_place,
            text: Text::new(file.text()),
            done: Vec::new(),
            refused: Vec::new(),
        };
        run.eject(chosen)?;
        let problems =
            if run.done.is_empty() { Vec::new() } else { package.all_problems(&run.text.now)? };
        Ok::<_, Error>((run, problems.into_iter().find(|problem| problem.is_error)))
    };
    if let (run, None) = attempt(false)? {
        return Ok(run);
    }
    match attempt(true)? {
        (run, None) => Ok(run),
        (_, Some(fault)) => {
            Err(Error::new(&file.path, format!("the result does not compile: {fault}")))
        }
    }
}

/// The ejected functions in the order of the file. One that is inside another is shown there.
fn listing(done: &[Done]) -> String {
    let is_inner = |it: &Done| {
        done.iter()
            .any(|outer| outer.extent.start < it.extent.start && it.extent.end < outer.extent.end)
    };
    let mut shown: Vec<_> = done.iter().filter(|it| !is_inner(it)).collect();
    shown.sort_by_key(|it| it.extent.start);
    let machines = shown.iter().map(|Done { code, attributes, heading, indentation, .. }| {
        let function = format!("{indentation}{attributes}{}", code.function);
        match heading {
            Some(heading) => {
                let outer = text::indentation(&code.items, code.items.len());
                format!("{outer}{heading}\n{function}\n{outer}}}\n\n{}\n", code.items)
            }
            None => format!("{function}\n\n{}\n", code.items),
        }
    });
    let in_place = shown.iter().find_map(|it| Some(format!("{}\n", it.code.in_place.as_ref()?)));
    machines.chain(in_place).collect::<Vec<_>>().join("\n")
}

/// Runs a printer. Its error refuses the function, and so does its panic on syntax that it does not
/// know.
fn printed<T>(site: &Site, print: impl FnOnce() -> syn::Result<T>) -> Result<T, Refusal> {
    match catch_unwind(AssertUnwindSafe(print)) {
        Ok(result) => result.map_err(|error| site.refusal(error.span(), &error)),
        Err(_) => Err(Refusal { at: site.at(), why: "internal error".to_owned() }),
    }
}

/// With `CARGO_FSM_LOG` set, shows each text that rustc had something to say about.
fn log(text: &str, problems: &[package::Problem]) {
    if !problems.is_empty() && std::env::var_os("CARGO_FSM_LOG").is_some() {
        eprintln!("{text}");
        for problem in problems {
            let at = problem.ranges.first().and_then(|range| text.get(range.clone()));
            eprintln!("--> {problem}: {}", at.unwrap_or_default());
        }
    }
}
