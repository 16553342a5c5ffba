//! `cargo fsm`: views of the state machine of an `async fn`.

#![forbid(unsafe_code)]

mod arguments;
mod explain;
mod graph;
mod highlight;
mod json;
mod page;
mod terminal;
mod words;

use arguments::{Arguments, Command, Format, Selection};
use explicit_fsm_lowering::Edition;
use explicit_fsm_source::{Editions, Error, Function, Source, on_large_stack};
use std::path::Path;
use std::process::ExitCode;
use std::{fs, panic};
use terminal::{Paint, Terminal};

fn main() -> ExitCode {
    let Arguments { command, edition, color } = Arguments::from_environment();
    let terminal = Terminal::new(color);
    let errors = on_large_stack(|| run(command, edition, &terminal)).unwrap_or_else(|e| vec![e]);
    errors.iter().for_each(|error| terminal.error(error));
    if errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Prints a view, and returns the errors of the functions that it had to leave out.
fn run(
    command: Command,
    edition: Option<Edition>,
    terminal: &Terminal,
) -> Result<Vec<Error>, Error> {
    let (Command::Expand(Selection { file, .. })
    | Command::Explain { selection: Selection { file, .. }, .. }
    | Command::Graph { selection: Selection { file, .. }, .. }
    | Command::Html { file, .. }) = &command;
    let source = &Source::read(file, &mut Editions::new(edition))?;
    let paint = terminal.out;
    let (text, errors) = match &command {
        Command::Expand(selection) => {
            let (expansions, errors) = each(source, selection, Source::expansion)?;
            let texts = expansions.iter().map(|(function, text)| {
                let heading = format!("// {}\n", words::title(source, function));
                coloured(&(heading + text), paint)
            });
            (texts.collect::<Vec<_>>().join("\n"), errors)
        }
        Command::Explain { selection, json } => {
            let (machines, errors) = each(source, selection, Source::machine)?;
            match json {
                true => (json::document(source, &machines, &errors), errors),
                false => (explain::tables(source, &machines, paint), errors),
            }
        }
        Command::Graph { selection, format } => {
            let (machines, errors) = each(source, selection, Source::machine)?;
            match format {
                Format::Mermaid => (graph::mermaid(&machines), errors),
                Format::Dot => (graph::dot(&machines), errors),
            }
        }
        Command::Html { function, trace, output, .. } => {
            let function = source.function(function)?;
            let machine = quietly(|| source.machine(function))?;
            let page = page::page(source, function, &machine, trace.as_deref())?;
            match output {
                Some(output) => {
                    save(&page, output, [Some(file.as_path()), trace.as_deref()])?;
                    (String::new(), Vec::new())
                }
                None => (page, Vec::new()),
            }
        }
    };
    if source.functions.is_empty() {
        terminal.note(&Error::new(file, "the file has no async fn"));
    }
    terminal.print(&text)?;
    Ok(errors)
}

/// Functions, each with a view of it.
type Views<'a, T> = Vec<(&'a Function, T)>;

/// Views the chosen functions. One that is refused does not hide the others.
fn each<'a, T>(
    source: &'a Source,
    selection: &Selection,
    view: fn(&Source, &Function) -> Result<T, Error>,
) -> Result<(Views<'a, T>, Vec<Error>), Error> {
    let functions = match &selection.function {
        Some(name) => std::slice::from_ref(source.function(name)?),
        None => &source.functions,
    };
    let (mut views, mut errors) = (Vec::new(), Vec::new());
    for function in functions {
        match quietly(|| view(source, function)) {
            Ok(view) => views.push((function, view)),
            Err(error) => errors.push(error),
        }
    }
    Ok((views, errors))
}

/// [`Source`] turns a panic of the printer into an error, which should be the only report of it.
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = work();
    panic::set_hook(hook);
    result
}

fn coloured(code: &str, paint: Paint) -> String {
    if paint == Paint::Plain {
        return code.to_owned();
    }
    let pieces = highlight::pieces(code).into_iter();
    pieces.map(|(range, kind)| paint.with(kind.style(), &code[range])).collect()
}

fn save(page: &str, output: &Path, inputs: [Option<&Path>; 2]) -> Result<(), Error> {
    let target = output.canonicalize().ok();
    if target.is_some() && inputs.iter().flatten().any(|path| path.canonicalize().ok() == target) {
        return Err(Error::new(
            output,
            "the page would overwrite its own input; name another file",
        ));
    }
    fs::write(output, page).map_err(|e| Error::new(output, format!("cannot write the page: {e}")))
}
