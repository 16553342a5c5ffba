//! The command line of the generator.

use clap::{Parser, Subcommand};
use explicit_fsm_fuzz::flip::{Choice, Flipper, Outcome};
use explicit_fsm_fuzz::{Function, Judge, Options, Result, Tally, Topic, Verdict, shrink};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

/// How many functions are judged between two lines of progress.
const PROGRESS: usize = 100;
/// How many are judged between two prints of the whole tally.
const TABLE: usize = 2000;

/// Compares random async functions with and without #[explicit_fsm].
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    task: Task,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Task {
    /// Judge the functions of consecutive seeds; fail if one differs or is invalid
    Run {
        count: usize,
        /// The first seed
        #[arg(long, default_value_t = 0)]
        from: u32,
        /// Pass over the seeds whose function has none of these topics
        #[arg(long, value_delimiter = ',')]
        topic: Vec<Topic>,
    },
    /// Print functions and their verdicts
    Show { seeds: Vec<u64> },
    /// Cut functions down while their verdicts stay of the same kind, and print them
    Shrink { seeds: Vec<u64> },
    /// Judge files, such as a printed function that has been edited
    Check { files: Vec<PathBuf> },
    /// Reverse decisions of the lowering over the cases; fail if one gives a memory error
    Flip {
        #[command(flatten)]
        choice: Choice,
        /// Do without the checked copy and the ledger
        #[arg(long)]
        unchecked: bool,
        /// Print each flip, and not only those that give a memory error
        #[arg(long)]
        verbose: bool,
    },
}

fn print(function: &Function, verdict: &Verdict) -> Result<()> {
    let (title, edition) = (function.title(), function.edition);
    println!("//@ edition: {edition}\n// {title}: {}", verdict.to_string().replace('\n', "\n// "));
    let mut rustfmt = Command::new("rustfmt")
        .args(["--config=use_small_heuristics=Max", &format!("--edition={edition}")])
        .stdin(Stdio::piped())
        .spawn()?;
    rustfmt.stdin.take().expect("piped").write_all(function.lowered().as_bytes())?;
    rustfmt.wait()?;
    Ok(())
}

/// Prints each failure when it is found, and the tally as it grows.
fn run(judge: &Judge, functions: impl Iterator<Item = Function> + Send) -> Result<ExitCode> {
    let (mut tally, mut code, start) = (Tally::default(), ExitCode::SUCCESS, Instant::now());
    judge.each(functions, |_, function, verdict| {
        tally.add(function, &verdict);
        if verdict.is_failure() {
            println!("{}: {}", function.title(), verdict.kind());
            code = ExitCode::FAILURE;
        }
        if tally.count("") % TABLE == 0 {
            println!("{tally}");
        } else if tally.count("") % PROGRESS == 0 {
            println!("{}, after {} s", tally.summary(), start.elapsed().as_secs());
        }
    })?;
    println!("{tally}");
    Ok(code)
}

fn flip(choice: &Choice, is_checked: bool, is_verbose: bool) -> Result<ExitCode> {
    let (flipper, mut count) = (Flipper::new(is_checked)?, 0);
    let table = flipper.run(flipper.flips(choice)?, |flip, outcome, verdict, table| {
        if is_verbose || outcome == Outcome::MemoryError {
            let verdict = verdict.to_string().replace('\n', "\n    ");
            println!("{outcome:?}: {}: {}\n    {verdict}", flip.case, flip.decision);
        }
        count += 1;
        if count % PROGRESS == 0 {
            println!("{table}");
        }
    })?;
    println!("{table}");
    Ok(if table.count(Outcome::MemoryError) == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn main() -> Result<ExitCode> {
    let Arguments { task, options } = Arguments::parse();
    let judge = || Judge::new(&options);
    match task {
        Task::Flip { choice, unchecked, verbose } => return flip(&choice, !unchecked, verbose),
        Task::Run { count, from, topic } => {
            let wanted = |function: &Function| {
                topic.is_empty() || topic.iter().any(|topic| function.topics.contains(topic))
            };
            let functions = (from.into()..).map(Function::generate).filter(wanted);
            return run(&judge()?, functions.take(count));
        }
        Task::Show { seeds } => {
            let functions: Vec<_> = seeds.into_iter().map(Function::generate).collect();
            for (function, verdict) in functions.iter().zip(judge()?.verdicts(&functions)?) {
                print(function, &verdict)?;
            }
        }
        Task::Check { files } => {
            let read =
                files.iter().map(|file| std::fs::read_to_string(file).map(Function::written));
            let functions = read.collect::<std::io::Result<Vec<_>>>()?;
            for (file, verdict) in files.iter().zip(judge()?.verdicts(&functions)?) {
                println!("{}: {verdict}", file.display());
            }
        }
        Task::Shrink { seeds } => {
            let judge = judge()?;
            for seed in seeds {
                let (function, verdict) = shrink(&judge, Function::generate(seed))?;
                print(&function, &verdict)?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
