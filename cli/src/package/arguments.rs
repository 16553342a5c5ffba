//! The command line of the commands that build a package.

use super::eject::Eject;
use clap::{Args, ColorChoice, Subcommand};
use explicit_fsm_sizes::build::Request;
use explicit_fsm_source::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const SIZES_EXAMPLES: &str = "\
Examples:
  cargo fsm sizes --release
  cargo fsm sizes Link::read_command
  cargo fsm sizes --workspace --json";

const CHECK_EXAMPLES: &str = "\
Examples:
  cargo fsm check --update
  cargo fsm check";

const EJECT_EXAMPLES: &str = "\
Examples:
  cargo fsm eject src/lib.rs two_rolls
  cargo fsm eject src/client.rs --in-place";

#[derive(Subcommand)]
pub enum Command {
    /// Build the package, rank its futures by size, and say what makes them large
    #[command(after_help = SIZES_EXAMPLES)]
    Sizes {
        /// Show the states of `name`, `Type::name` or `name@line`, and of its async blocks
        name: Option<String>,
        /// List and explain every future, and not only the largest
        #[arg(long, conflicts_with = "name")]
        all: bool,
        /// Print every state of every future, or of those named, as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        cargo: Cargo,
    },

    /// Build the package, and fail if a future has grown or newly holds a guard across an await
    #[command(after_help = CHECK_EXAMPLES)]
    Check {
        /// Write the baseline, and keep the limits that it has
        #[arg(long)]
        update: bool,
        /// [default: fsm-baseline.toml in the folder of the package, or of the workspace]
        #[arg(long, value_name = "FILE")]
        baseline: Option<PathBuf>,
        #[command(flatten)]
        cargo: Cargo,
    },

    /// Rewrite async fns as ordinary code: an enum, and its `impl Future`
    #[command(after_help = EJECT_EXAMPLES)]
    Eject(Eject),
}

#[derive(Args)]
#[command(about = None)]
pub struct Typed {
    /// Build the file's package, and show rustc's types and bytes
    #[arg(long)]
    pub build: bool,
    #[command(flatten)]
    pub cargo: Cargo,
}

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Options of `cargo build`", about = None)]
pub struct Cargo {
    /// A package of the workspace
    #[arg(short, long, value_name = "NAME")]
    package: Vec<String>,
    /// Every package of the workspace
    #[arg(long)]
    workspace: bool,
    /// Leave out a package
    #[arg(long, value_name = "NAME", requires = "workspace")]
    exclude: Vec<String>,
    /// The library
    #[arg(long)]
    lib: bool,
    /// A program
    #[arg(long, value_name = "NAME")]
    bin: Vec<String>,
    /// Every program
    #[arg(long)]
    bins: bool,
    /// An example
    #[arg(long, value_name = "NAME")]
    example: Vec<String>,
    /// Every example
    #[arg(long)]
    examples: bool,
    /// An integration test
    #[arg(long, value_name = "NAME")]
    test: Vec<String>,
    /// Every test
    #[arg(long)]
    tests: bool,
    /// A benchmark
    #[arg(long, value_name = "NAME")]
    bench: Vec<String>,
    /// Every benchmark
    #[arg(long)]
    benches: bool,
    /// Every target
    #[arg(long)]
    all_targets: bool,
    /// Features to turn on
    #[arg(short = 'F', long)]
    features: Vec<String>,
    /// Turn on every feature
    #[arg(long)]
    all_features: bool,
    /// Leave the default features off
    #[arg(long)]
    no_default_features: bool,
    /// Use the release profile
    #[arg(short, long, conflicts_with = "profile")]
    release: bool,
    /// Use this profile
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Build for this platform
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// Build under this folder
    #[arg(long, value_name = "FOLDER")]
    target_dir: Option<PathBuf>,
    /// The `Cargo.toml` of the package
    #[arg(long, value_name = "FILE")]
    manifest_path: Option<PathBuf>,
    /// How many jobs run at once
    #[arg(short, long, value_name = "N", allow_hyphen_values = true)]
    jobs: Option<String>,
    /// Override a setting of cargo
    #[arg(long, value_name = "KEY=VALUE")]
    config: Vec<String>,
    /// Leave `Cargo.lock` as it is
    #[arg(long)]
    locked: bool,
    /// Do not use the network
    #[arg(long)]
    offline: bool,
    /// Both `--locked` and `--offline`
    #[arg(long)]
    frozen: bool,
    /// Hide cargo's progress
    #[arg(short, long)]
    quiet: bool,
}

impl Cargo {
    /// Unless a manifest is named, takes the nearest above a path. `asker` is what needs it.
    pub fn of_package_with(mut self, path: &Path, asker: &str) -> Result<Self, Error> {
        if self.manifest_path.is_none() {
            let whole = path.canonicalize().map_err(|error| Error::new(path, error))?;
            let mut manifests = whole.ancestors().map(|folder| folder.join("Cargo.toml"));
            let alone =
                || Error::new(path, format!("{asker} needs a package, and this is in none"));
            self.manifest_path = Some(manifests.find(|it| it.is_file()).ok_or_else(alone)?);
        }
        Ok(self)
    }

    /// The same for `cargo check`, with every target unless some are named.
    pub fn options_of_check(mut self, color: ColorChoice) -> Vec<OsString> {
        let kinds = [self.lib, self.bins, self.examples, self.tests, self.benches];
        let named = [&self.bin, &self.example, &self.test, &self.bench];
        self.all_targets |= !kinds.contains(&true) && named.iter().all(|names| names.is_empty());
        let it = self.request(color);
        let lists =
            [("package", &it.packages[..]), ("exclude", &it.excluded), ("profile", &[it.profile])];
        let words =
            [options(&[("workspace", it.workspace)], &lists), it.common_options, it.build_options];
        let paths = [("--manifest-path", it.manifest), ("--target-dir", it.target_dir)];
        let paths = paths.into_iter().filter_map(|(name, path)| Some([name.into(), path?.into()]));
        words.into_iter().flatten().map(OsString::from).chain(paths.flatten()).collect()
    }

    pub fn request(self, color: ColorChoice) -> Request {
        let common_options = options(
            &[("locked", self.locked), ("offline", self.offline), ("frozen", self.frozen)],
            &[("config", &self.config)],
        );
        let build_options = options(
            &[
                ("lib", self.lib),
                ("bins", self.bins),
                ("examples", self.examples),
                ("tests", self.tests),
                ("benches", self.benches),
                ("all-targets", self.all_targets),
                ("all-features", self.all_features),
                ("no-default-features", self.no_default_features),
                ("quiet", self.quiet),
            ],
            &[
                ("bin", &self.bin),
                ("example", &self.example),
                ("test", &self.test),
                ("bench", &self.bench),
                ("features", &self.features),
                ("target", self.target.as_slice()),
                ("jobs", self.jobs.as_slice()),
                ("color", &[color.to_string()]),
            ],
        );
        let usual = if self.release { "release" } else { "dev" };
        Request {
            manifest: self.manifest_path,
            packages: self.package,
            workspace: self.workspace,
            excluded: self.exclude,
            profile: self.profile.unwrap_or_else(|| usual.to_owned()),
            target_dir: self.target_dir,
            common_options,
            build_options,
        }
    }
}

fn options(switches: &[(&str, bool)], lists: &[(&str, &[String])]) -> Vec<String> {
    let switches = switches.iter().filter(|(_, is_on)| *is_on).map(|(name, _)| format!("--{name}"));
    let lists =
        lists.iter().flat_map(|(name, all)| all.iter().map(move |it| format!("--{name}={it}")));
    switches.chain(lists).collect()
}
