//! `cargo fsm`: views of the state machine of an `async fn`.

#![forbid(unsafe_code)]

mod arguments;
mod explain;
mod graph;
mod highlight;
mod json;
mod package;
mod page;
mod selection;
mod terminal;
mod words;

use arguments::{Arguments, Command, Format, Task};
use clap::ColorChoice;
use explicit_fsm_lowering::Edition;
use explicit_fsm_source::{Editions, Error, Listing, Source, on_large_stack};
use selection::{Chosen, Shown};
use std::path::Path;
use std::process::ExitCode;
use std::{fs, panic};
use terminal::{Paint, Terminal};

fn main() -> ExitCode {
    if let Some(code) =
        explicit_fsm_eject::wrap_rustc().or_else(explicit_fsm_sizes::build::wrap_rustc)
    {
        return code;
    }
    let Arguments { command, edition, color } = Arguments::from_environment();
    let terminal = Terminal::new(color);
    let work = || match command {
        Task::View(command) => run(command, edition, color, &terminal),
        Task::Package(command) => package::run(command, color, &terminal),
    };
    let errors = on_large_stack(work).unwrap_or_else(|e| vec![e]);
    errors.iter().for_each(|error| terminal.error(error));
    if errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Prints a view, and returns the errors of the functions that it had to leave out.
fn run(
    command: Command,
    edition: Option<Edition>,
    color: ColorChoice,
    terminal: &Terminal,
) -> Result<Vec<Error>, Error> {
    let selection = match &command {
        Command::Html { file, function, trace, output, typed } => {
            let mut sources = [Source::read(file, &mut Editions::new(edition))?];
            typed.add_types(file, Some(function), &mut sources, color, terminal)?;
            let [source] = &sources;
            let function = source.function(function)?;
            let machine = quietly(|| source.machine(function))?;
            let page = page::page(source, function, &machine, trace.as_deref())?;
            match output {
                Some(output) => save(&page, output, [Some(file.as_path()), trace.as_deref()])?,
                None => terminal.print(&page)?,
            }
            return Ok(Vec::new());
        }
        Command::Sketch { selection, .. }
        | Command::Expand { selection, .. }
        | Command::States(selection)
        | Command::Explain { selection, .. }
        | Command::Graph { selection, .. } => selection,
    };
    let mut errors = Vec::new();
    let mut chosen = Chosen::read(selection, edition, &mut errors)?;
    if let Command::Sketch { typed, .. } | Command::Explain { typed, .. } = &command {
        typed.add_types(
            chosen.path,
            selection.function.as_deref(),
            &mut chosen.sources,
            color,
            terminal,
        )?;
    }
    let text = view(&command, &chosen, terminal, &mut errors)?;
    if chosen.is_empty() && errors.is_empty() {
        let kind = if chosen.is_folder { "folder" } else { "file" };
        terminal.note(&Error::new(chosen.path, format!("the {kind} has no async fn")));
    }
    terminal.print(&text)?;
    Ok(errors)
}

fn view(
    command: &Command,
    chosen: &Chosen,
    terminal: &Terminal,
    errors: &mut Vec<Error>,
) -> Result<String, Error> {
    let code = |shown: Vec<Shown<Listing>>| {
        let texts = shown.iter().map(|Shown { source, function, view }| {
            coloured(&format!("// {}\n{}", words::title(source, function), view.text), terminal.out)
        });
        texts.collect::<Vec<_>>().join("\n")
    };
    match command {
        Command::Sketch { .. } => return chosen.each(errors, |s, f| s.sketch(f, true)).map(code),
        Command::Expand { all, .. } => {
            return chosen.each(errors, |s, f| s.expansion(f, *all)).map(code);
        }
        _ => {}
    }
    let machines = chosen.each(errors, Source::machine)?;
    Ok(match command {
        Command::Explain { json: true, .. } => json::document(chosen, &machines, errors),
        Command::Explain { .. } => explain::tables(&machines, terminal.out),
        Command::Graph { format: Format::Dot, .. } => graph::dot(&graph::titled(chosen, &machines)),
        Command::Graph { .. } => {
            let diagram = graph::mermaid(&graph::titled(chosen, &machines));
            graph::too_large(&diagram).inspect(|why| terminal.note(&Error::new(chosen.path, why)));
            diagram
        }
        _ => explain::short_tables(&machines),
    })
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
