//! Has cargo build packages to object files with debug info, in a folder of its own.

mod wrapper;

pub use wrapper::wrap_rustc;

use cargo_metadata::{Artifact, Message, Metadata, Package, TargetKind};
use explicit_fsm_source::Error;
use std::env;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// What to build, in the terms of `cargo build`.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub manifest: Option<PathBuf>,
    pub packages: Vec<String>,
    pub workspace: bool,
    pub excluded: Vec<String>,
    pub profile: String,
    pub target_dir: Option<PathBuf>,
    /// Options that every cargo command takes, such as `--offline`.
    pub common_options: Vec<String>,
    /// Options that only `cargo build` takes, such as `--lib` and `--features`.
    pub build_options: Vec<String>,
}

/// The packages that a request means.
pub struct Selection {
    request: Request,
    metadata: Metadata,
}

/// What was built.
#[derive(Clone, Debug, Default)]
pub struct Build {
    /// The release of rustc, such as `1.95.0`.
    pub compiler: String,
    /// The target triple.
    pub platform: String,
    pub profile: String,
    /// The folder of the workspace.
    pub root: PathBuf,
    pub targets: Vec<Target>,
}

/// A library, program, example, test or benchmark of a selected package.
#[derive(Clone, Debug)]
pub struct Target {
    pub crate_name: String,
    pub root_file: PathBuf,
    /// An object file, or an archive of them.
    pub object: PathBuf,
}

impl Build {
    pub(crate) fn has_crate(&self, name: &str) -> bool {
        self.targets.iter().any(|target| target.crate_name == name)
    }
}

impl Selection {
    /// Asks cargo for the packages, and builds nothing.
    pub fn new(request: Request) -> Result<Self, Error> {
        let mut command = cargo(&request, "metadata");
        let json = output(command.args(["--format-version=1", "--no-deps"]))?;
        let metadata = cargo_metadata::MetadataCommand::parse(json).map_err(failure)?;
        let selection = Self { request, metadata };
        let is_member =
            |name: &&String| selection.metadata.packages.iter().any(|p| is_named(p, name));
        match selection.request.packages.iter().find(|name| !is_member(name)) {
            Some(name) => Err(failure(format!("the workspace has no package named `{name}`"))),
            None => Ok(selection),
        }
    }

    /// The folder of the package, or of the workspace if several are selected.
    pub fn folder(&self) -> &Path {
        match self.packages()[..] {
            [package] => package.manifest_path.parent().unwrap_or(&self.metadata.workspace_root),
            _ => &self.metadata.workspace_root,
        }
        .as_std_path()
    }

    /// Builds the packages. Cargo's progress and rustc's errors go to standard error.
    ///
    /// Cargo runs this program in place of rustc, so its `main` must begin with [`wrap_rustc`].
    pub fn build(&self) -> Result<Build, Error> {
        let Request { profile, target_dir, .. } = &self.request;
        let usual = target_dir.as_deref().unwrap_or(self.metadata.target_directory.as_std_path());
        let folder = std::path::absolute(usual.join("fsm")).map_err(|e| Error::new(usual, e))?;
        let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
        let about = output(Command::new(rustc).arg("-vV"))?;
        let told = |key| about.lines().find_map(|line| line.strip_prefix(key)).unwrap_or("unknown");

        let mut built = Vec::new();
        for artifact in self.compile(&folder)? {
            let Some(object) = object_of(&artifact) else { continue };
            let platform = platform_of(&object, &folder, profile);
            let crate_name = artifact.target.name.replace('-', "_");
            let root_file = artifact.target.src_path.into();
            built.push((platform, Target { crate_name, root_file, object }));
        }
        // With a `--target`, what is built for the host serves only build scripts and macros.
        let platform = built.iter().filter_map(|(platform, _)| platform.clone()).min();
        built.retain(|(own, _)| *own == platform);
        built.sort_by(|(_, a), (_, b)| (&a.root_file, &a.object).cmp(&(&b.root_file, &b.object)));
        Ok(Build {
            compiler: told("release: ").to_owned(),
            platform: platform.unwrap_or_else(|| told("host: ").to_owned()),
            profile: profile.clone(),
            root: self.metadata.workspace_root.clone().into(),
            targets: built.into_iter().map(|(_, target)| target).collect(),
        })
    }

    fn packages(&self) -> Vec<&Package> {
        let Request { packages, workspace, excluded, .. } = &self.request;
        let is_selected = |package: &&Package| match packages[..] {
            _ if *workspace => !excluded.iter().any(|name| is_named(package, name)),
            [] => self.metadata.workspace_default_members.contains(&package.id),
            _ => packages.iter().any(|name| is_named(package, name)),
        };
        self.metadata.packages.iter().filter(is_selected).collect()
    }

    /// The artifacts of the selected packages.
    fn compile(&self, folder: &Path) -> Result<Vec<Artifact>, Error> {
        let packages = self.packages();
        if packages.is_empty() {
            return Err(failure("no package is selected"));
        }
        let mut child = cargo(&self.request, "build")
            .args(packages.iter().map(|package| format!("--package={}", package.id)))
            .args(["--message-format=json-render-diagnostics", "--profile", &self.request.profile])
            .args(&self.request.build_options)
            .arg("--target-dir")
            .arg(folder)
            .env("CARGO_BUILD_BUILD_DIR", folder)
            .env("RUSTC_WORKSPACE_WRAPPER", env::current_exe().map_err(failure)?)
            .env(wrapper::SIGN, "1")
            .stdout(Stdio::piped())
            .spawn()
            .map_err(failure)?;
        let messages = Message::parse_stream(BufReader::new(child.stdout.take().expect("piped")));
        let artifacts = messages.flatten().filter_map(|message| match message {
            Message::CompilerArtifact(artifact) => Some(artifact),
            _ => None,
        });
        let artifacts = artifacts
            .filter(|artifact| packages.iter().any(|package| package.id == artifact.package_id))
            .collect();
        match child.wait().map_err(failure)?.success() {
            true => Ok(artifacts),
            false => Err(failure("the build failed, so there is nothing to measure")),
        }
    }
}

/// Whether a package is the one of `name` or `name@version`.
fn is_named(package: &Package, name: &str) -> bool {
    package.name == name || format!("{}@{}", package.name, package.version) == name
}

fn cargo(request: &Request, subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.arg(subcommand).args(&request.common_options);
    if let Some(manifest) = &request.manifest {
        command.arg("--manifest-path").arg(manifest);
    }
    command
}

/// The standard output of a command that must succeed.
fn output(command: &mut Command) -> Result<String, Error> {
    let program = PathBuf::from(command.get_program());
    let program = Path::new(program.file_stem().unwrap_or_default());
    let output = command.output().map_err(|error| Error::new(program, error))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => Err(Error::new(program, complaint.trim().trim_start_matches("error: "))),
    }
}

fn failure(message: impl std::fmt::Display) -> Error {
    Error::new(Path::new("cargo"), message)
}

/// The file of an artifact that has its code.
fn object_of(artifact: &Artifact) -> Option<PathBuf> {
    let is_for_rustc = |kind| matches!(kind, &TargetKind::CustomBuild | &TargetKind::ProcMacro);
    if artifact.target.kind.iter().any(is_for_rustc) {
        return None;
    }
    let library = artifact.filenames.iter().find(|file| file.extension() == Some("rlib"));
    Some(artifact.executable.as_ref().or(library).or(artifact.filenames.first())?.into())
}

/// The triple in `folder/triple/profile/..`. What is built for the host has none.
fn platform_of(object: &Path, folder: &Path, profile: &str) -> Option<String> {
    let first = object.strip_prefix(folder).ok()?.iter().next()?.to_str()?;
    (![profile, "debug", "release"].contains(&first)).then(|| first.to_owned())
}
