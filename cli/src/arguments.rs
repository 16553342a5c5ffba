//! The command line.

use crate::package::Typed;
use clap::builder::styling::{AnsiColor, Styles};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use explicit_fsm_lowering::Edition;
use explicit_fsm_source::edition_named;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  cargo fsm sketch src/lib.rs copy_all
  cargo fsm sketch src/net
  cargo fsm sketch src/lib.rs copy_all --build
  cargo fsm expand src/lib.rs copy_all
  cargo fsm states src/lib.rs copy_all
  cargo fsm explain src/client.rs Client::get
  cargo fsm explain src/client.rs --json
  cargo fsm graph src/lib.rs copy_all --format dot | dot -Tsvg > copy_all.svg
  cargo fsm html src/lib.rs copy_all --trace trace.json -o page.html";

const STYLES: Styles = Styles::styled()
    .header(AnsiColor::Green.on_default().bold())
    .usage(AnsiColor::Green.on_default().bold())
    .literal(AnsiColor::Cyan.on_default().bold())
    .placeholder(AnsiColor::Cyan.on_default());

/// Shows the state machine of an async fn. The function needs no attribute, and its crate need not
/// build.
#[derive(Parser)]
#[command(bin_name = "cargo fsm", version, propagate_version = true)]
#[command(after_help = EXAMPLES, styles = STYLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Task,

    /// The edition, which decides drop order [default: that of the file's package, or else 2024]
    #[arg(long, global = true, display_order = 10, value_name = "YEAR", value_parser = editions())]
    pub edition: Option<Edition>,

    /// When to colour the output
    #[arg(long, global = true, display_order = 11, value_name = "WHEN")]
    #[arg(env = "CARGO_TERM_COLOR", hide_env_values = true, default_value_t)]
    pub color: ColorChoice,
}

#[derive(Subcommand)]
pub enum Task {
    #[command(flatten)]
    View(Command),
    #[command(flatten)]
    Package(crate::package::Command),
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the machine as a tutorial would write it: an enum, and its poll
    #[command(after_help = examples("sketch"))]
    Sketch {
        #[command(flatten)]
        selection: Selection,
        #[command(flatten)]
        typed: Typed,
    },

    /// Print what the attribute writes: the enum, and the match that polls it
    #[command(after_help = examples("expand"))]
    Expand {
        #[command(flatten)]
        selection: Selection,
        /// Also print the copies and tables that only rustc needs to read
        #[arg(long)]
        all: bool,
    },

    /// Print a line for each state, as in a snapshot
    #[command(after_help = examples("states"))]
    States(Selection),

    /// Print what each state awaits, what it holds and why, and what cancelling there drops
    #[command(after_help = examples("explain"))]
    Explain {
        #[command(flatten)]
        selection: Selection,
        /// Print the same as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        typed: Typed,
    },

    /// Print the state diagram
    #[command(after_help = examples("graph"))]
    Graph {
        #[command(flatten)]
        selection: Selection,
        /// The language of the diagram
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },

    /// Write a self-contained page that steps through the machine
    #[command(after_help = examples("html"))]
    Html {
        /// A Rust source file
        file: PathBuf,
        /// `name` or `Type::name`
        function: String,
        /// A saved trace of the function, to replay poll by poll
        #[arg(long, value_name = "JSON")]
        trace: Option<PathBuf>,
        /// Where to write the page [default: standard output]
        #[arg(short, long, value_name = "HTML")]
        output: Option<PathBuf>,
        #[command(flatten)]
        typed: Typed,
    },
}

#[derive(Args)]
pub struct Selection {
    /// A Rust source file, or a folder of them
    pub path: PathBuf,
    /// `name` or `Type::name` [default: every async fn and async block]
    pub function: Option<String>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    #[default]
    Mermaid,
    Dot,
}

impl Arguments {
    /// Reads the arguments of `cargo fsm`, or of `cargo-fsm` run directly.
    pub fn from_environment() -> Self {
        let mut words: Vec<_> = std::env::args_os().collect();
        if words.get(1).is_some_and(|word| word == "fsm") {
            words.remove(1);
        }
        Self::parse_from(words)
    }
}

fn editions() -> impl TypedValueParser<Value = Edition> {
    PossibleValuesParser::new(["2018", "2021", "2024"])
        .try_map(|year| edition_named(&year).ok_or("unknown edition"))
}

fn examples(command: &str) -> String {
    let start = format!("  cargo fsm {command} ");
    let lines = EXAMPLES.lines().filter(|line| line.starts_with(&start));
    ["Examples:"].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
}
