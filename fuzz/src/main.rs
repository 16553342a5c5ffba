//! The command line of the generator.

use clap::{Parser, Subcommand};
use explicit_fsm_fuzz::{Function, Judge, Result, Tally, Toolchain, Verdict, shrink};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};

/// How many functions are judged between two lines of progress.
const ROUND: u64 = 200;

/// Compares random async functions with and without #[explicit_fsm].
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    task: Task,
    /// Compile the functions with optimisations
    #[arg(long, global = true)]
    release: bool,
    /// Run them under valgrind, and count a memory error as a difference
    #[arg(long, global = true)]
    valgrind: bool,
}

#[derive(Subcommand)]
enum Task {
    /// Judge the functions of consecutive seeds; fail if one differs or is invalid
    Run {
        count: u32,
        /// The first seed
        #[arg(long, default_value_t = 0)]
        from: u32,
    },
    /// Print functions and their verdicts
    Show { seeds: Vec<u64> },
    /// Cut functions down while their verdicts stay of the same kind, and print them
    Shrink { seeds: Vec<u64> },
    /// Judge files, such as a printed function that has been edited
    Check { files: Vec<PathBuf> },
}

fn print(function: &Function, verdict: &Verdict) -> Result<()> {
    let Function { seed, edition, .. } = function;
    println!(
        "//@ edition: {edition}\n// Seed {seed}, {}",
        verdict.to_string().replace('\n', "\n// ")
    );
    let mut rustfmt = Command::new("rustfmt")
        .args(["--config=use_small_heuristics=Max", &format!("--edition={edition}")])
        .stdin(Stdio::piped())
        .spawn()?;
    rustfmt.stdin.take().expect("piped").write_all(function.lowered().as_bytes())?;
    rustfmt.wait()?;
    Ok(())
}

fn main() -> Result<ExitCode> {
    let Arguments { task, release, valgrind } = Arguments::parse();
    let judge = Judge { toolchain: Toolchain::new(release)?, valgrind };
    match task {
        Task::Run { count, from } => {
            let (mut tally, end) = (Tally::default(), u64::from(from) + u64::from(count));
            for start in (from.into()..end).step_by(ROUND as usize) {
                tally.add(&judge, start..end.min(start + ROUND))?;
                eprintln!("{}", tally.summary());
            }
            println!("{tally}");
            if tally.count("differs") + tally.count("invalid") > 0 {
                return Ok(ExitCode::FAILURE);
            }
        }
        Task::Show { seeds } => {
            let functions: Vec<_> = seeds.into_iter().map(Function::generate).collect();
            for (function, verdict) in functions.iter().zip(judge.verdicts(&functions)?) {
                print(function, &verdict)?;
            }
        }
        Task::Check { files } => {
            let read =
                files.iter().map(|file| std::fs::read_to_string(file).map(Function::written));
            let functions = read.collect::<std::io::Result<Vec<_>>>()?;
            for (file, verdict) in files.iter().zip(judge.verdicts(&functions)?) {
                println!("{}: {verdict}", file.display());
            }
        }
        Task::Shrink { seeds } => {
            for seed in seeds {
                let (function, verdict) = shrink(&judge, Function::generate(seed))?;
                print(&function, &verdict)?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
