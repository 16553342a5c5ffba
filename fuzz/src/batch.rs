//! Compiles many functions into one program, and gives each a verdict of its own.

use crate::Result;
use crate::generate::Function;
use crate::toolchain::Toolchain;
use std::process::Command;
use std::{fmt, fs};

const BATCH: usize = 50;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Same,
    /// It compiles only without the attribute.
    Refused(String),
    /// The logs differ, or the program crashes.
    Differs(String),
    /// It does not compile without the attribute, which is a fault of the generator.
    Invalid(String),
}

pub struct Judge {
    pub toolchain: Toolchain,
    pub valgrind: bool,
}

/// Functions of one edition, each with its index among all.
type Batch<'a> = Vec<(usize, &'a Function)>;

impl Judge {
    pub fn verdicts(&self, functions: &[Function]) -> Result<Vec<Verdict>> {
        let mut all: Batch = functions.iter().enumerate().collect();
        all.sort_by_key(|(_, function)| function.edition);
        let mut verdicts = vec![Verdict::Same; functions.len()];
        for edition in all.chunk_by(|a, b| a.1.edition == b.1.edition) {
            for batch in edition.chunks(BATCH) {
                self.judge(batch.to_vec(), &mut verdicts)?;
            }
        }
        Ok(verdicts)
    }

    /// Leaves out what does not compile until the rest does, and runs that.
    fn judge(&self, mut batch: Batch, verdicts: &mut [Verdict]) -> Result<()> {
        while let Some(&(_, Function { edition, .. })) = batch.first() {
            self.write(&batch)?;
            let errors = self.toolchain.compile("batch.rs".as_ref(), *edition, &[])?;
            if errors.is_empty() {
                return self.run(&batch, verdicts);
            }
            let blamed = |file: String| {
                errors.iter().find(|error| error.details.contains(&file)).map(|e| e.message.clone())
            };
            let before = batch.len();
            batch.retain(|&(index, _)| {
                let invalid = blamed(format!("plain{index}.rs")).map(Verdict::Invalid);
                let refused = blamed(format!("lowered{index}.rs")).map(Verdict::Refused);
                invalid.or(refused).map(|verdict| verdicts[index] = verdict).is_none()
            });
            if batch.len() == before {
                // No error names a function, so halve the batch until one is left.
                let half = batch.split_off(before / 2);
                match half[..] {
                    [(index, _)] if before == 1 => {
                        verdicts[index] = Verdict::Refused(errors[0].message.clone());
                    }
                    _ => self.judge(half, verdicts)?,
                }
            }
        }
        Ok(())
    }

    fn write(&self, batch: &Batch) -> Result<()> {
        let (mut modules, mut mains) = (String::new(), String::new());
        for (index, function) in batch {
            for (side, source) in [("plain", function.plain()), ("lowered", function.lowered())] {
                let source = source + "\npub const MAIN: fn() = main;";
                fs::write(self.toolchain.path(&format!("{side}{index}.rs")), source)?;
                modules += &format!("mod {side}{index};\n");
            }
            mains += &format!("(plain{index}::MAIN, lowered{index}::MAIN),\n");
        }
        let root = format!("{modules}fn main() {{ prelude::compare_all(&[{mains}]) }}");
        Ok(fs::write(self.toolchain.path("batch.rs"), root)?)
    }

    /// After a crash, goes on with the next function.
    fn run(&self, batch: &Batch, verdicts: &mut [Verdict]) -> Result<()> {
        let program = self.toolchain.path("batch");
        let mut done = 0;
        while done < batch.len() {
            let mut command = Command::new(&program);
            if self.valgrind {
                command = Command::new("valgrind");
                command
                    .args(["-q", "--error-exitcode=99", "--exit-on-first-error=yes"])
                    .arg(&program);
            }
            let output = command.arg(done.to_string()).output()?;
            for line in String::from_utf8_lossy(&output.stdout).lines() {
                if !line.is_empty() {
                    verdicts[batch[done].0] = Verdict::Differs(line.replace('\t', "\n"));
                }
                done += 1;
            }
            if let Some(&(index, _)) = batch.get(done) {
                let report = String::from_utf8_lossy(&output.stderr);
                let report = report.lines().take(6).collect::<Vec<_>>().join("\n");
                verdicts[index] = Verdict::Differs(format!("{}\n{report}", output.status));
                done += 1;
            }
        }
        Ok(())
    }
}

impl Verdict {
    /// The verdict without what is particular to one function, such as names.
    pub fn kind(&self) -> String {
        let general = |message: &str| message.split('`').step_by(2).collect::<Vec<_>>().join("_");
        match self {
            Self::Same => "same".to_owned(),
            Self::Differs(how) if how.contains("into a destructor") => {
                "differs: when a destructor panics".to_owned()
            }
            Self::Differs(_) => "differs".to_owned(),
            Self::Refused(message) => format!("refused: {}", general(message)),
            Self::Invalid(message) => format!("invalid: {}", general(message)),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Same => f.write_str("same"),
            Self::Refused(why) => write!(f, "refused: {why}"),
            Self::Differs(how) => write!(f, "differs: {how}"),
            Self::Invalid(why) => write!(f, "invalid: {why}"),
        }
    }
}
