//! The user's file: what it holds, whether it may be replaced, and replacing it.

use explicit_fsm_source::Error;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

const BOM: &str = "\u{feff}";

pub struct File {
    /// As the user named it.
    pub path: PathBuf,
    /// With no link in it, so that a link stays one.
    real: PathBuf,
    content: String,
}

impl File {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let failure = |error| Error::new(path, format!("cannot read the file: {error}"));
        let real = path.canonicalize().map_err(failure)?;
        let content = fs::read_to_string(&real).map_err(failure)?;
        Ok(Self { path: path.to_owned(), real, content })
    }

    /// The text after the byte order mark, with the line endings that it has.
    pub fn text(&self) -> &str {
        self.content.strip_prefix(BOM).unwrap_or(&self.content)
    }

    pub fn folder(&self) -> &Path {
        self.real.parent().unwrap_or(&self.real)
    }

    pub fn check_writable(&self) -> Result<(), Error> {
        match fs::metadata(&self.real).is_ok_and(|it| it.permissions().readonly()) {
            true => Err(Error::new(&self.path, "the file is read-only")),
            false => Ok(()),
        }
    }

    /// Fails if the file is in a git repository that could not bring it back.
    pub fn check_committed(&self) -> Result<(), Error> {
        if !self.folder().ancestors().any(|folder| folder.join(".git").exists()) {
            return Ok(());
        }
        let output = Command::new("git")
            .args(["--no-optional-locks", "--literal-pathspecs", "status", "--porcelain"])
            .args(["--untracked-files=all", "--"])
            .args(self.real.file_name())
            .current_dir(self.folder())
            .output();
        let unknown =
            |why: &str| format!("git cannot tell whether it is committed ({why}); mend that");
        let problem = match output {
            Ok(output) if output.status.success() && output.stdout.is_empty() => return Ok(()),
            Ok(output) if output.status.success() => {
                "it has uncommitted changes; commit them".into()
            }
            Ok(output) => unknown(String::from_utf8_lossy(&output.stderr).trim()),
            Err(error) => unknown(&error.to_string()),
        };
        Err(Error::new(&self.path, format!("{problem}, or pass `--allow-dirty`")))
    }

    /// Puts another text in the file, in one step.
    pub fn replace(&self, text: &str) -> Result<(), Error> {
        let work = || {
            if fs::read(&self.real)? != self.content.as_bytes() {
                return Err(io::Error::other("it was changed in the meantime"));
            }
            let mut draft = tempfile::NamedTempFile::new_in(self.folder())?;
            let mark = if self.content.starts_with(BOM) { BOM } else { "" };
            draft.write_all([mark, text].concat().as_bytes())?;
            draft.as_file().set_permissions(fs::metadata(&self.real)?.permissions())?;
            draft.as_file().sync_all()?;
            Ok(draft.persist(&self.real).map(drop)?)
        };
        work().map_err(|error: io::Error| {
            Error::new(&self.path, format!("the file is left as it is: {error}"))
        })
    }
}
