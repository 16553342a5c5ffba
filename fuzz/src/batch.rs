//! Compiles many functions into one program, and gives each a verdict of its own.

use crate::eject::eject;
use crate::toolchain::Error;
use crate::{Function, Judge, Result, Verdict};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

/// Functions of one edition. Either all or none of them are called from another crate.
pub struct Batch<'a> {
    judge: &'a Judge,
    functions: &'a [&'a Function],
    /// The source of each under test.
    lowered: Vec<String>,
    verdicts: Vec<Verdict>,
    folder: TempDir,
}

impl<'a> Batch<'a> {
    pub fn judge(judge: &'a Judge, functions: &'a [&'a Function]) -> Result<Vec<Verdict>> {
        let (mut verdicts, folder) = (vec![Verdict::Same; functions.len()], TempDir::new()?);
        let mut lowered: Vec<_> = functions.iter().map(|function| function.lowered()).collect();
        if let Some(cargo_fsm) = &judge.eject {
            let ejected = eject(cargo_fsm, &judge.toolchain, folder.path(), functions)?;
            for (index, outcome) in ejected.into_iter().enumerate() {
                outcome.map_or_else(
                    |verdict| verdicts[index] = verdict,
                    |source| lowered[index] = source,
                );
            }
        }
        let open = (0..functions.len()).filter(|&index| verdicts[index] == Verdict::Same).collect();
        let mut batch = Self { judge, functions, lowered, verdicts, folder };
        batch.sift(open)?;
        Ok(batch.verdicts)
    }

    /// Leaves out what does not compile until the rest does, and runs that.
    fn sift(&mut self, mut left: Vec<usize>) -> Result<()> {
        while !left.is_empty() {
            let errors = self.compile(&left)?;
            if errors.is_empty() {
                return self.run(&left);
            }
            let blamed = |file: String| {
                errors.iter().find(|error| error.details.contains(&file)).map(|e| e.message.clone())
            };
            let before = left.len();
            left.retain(|&index| {
                let invalid = blamed(format!("plain{index}.rs")).map(Verdict::Invalid);
                let refused = blamed(format!("lowered{index}.rs")).map(Verdict::Refused);
                invalid.or(refused).map(|verdict| self.verdicts[index] = verdict).is_none()
            });
            if left.len() == before {
                // No error names a function, so halve the batch until one is left.
                let half = left.split_off(before / 2);
                match half[..] {
                    [index] if before == 1 => {
                        self.verdicts[index] = Verdict::Refused(errors[0].message.clone());
                    }
                    _ => self.sift(half)?,
                }
            }
        }
        Ok(())
    }

    fn compile(&self, chosen: &[usize]) -> Result<Vec<Error>> {
        let (folder, first) = (self.folder.path(), self.functions[0]);
        fs::create_dir_all(folder.join("library"))?;
        let (mut modules, mut mains) = (String::new(), String::new());
        for index in chosen {
            let function = self.functions[*index];
            for (side, mut source) in
                [("plain", function.plain()), ("lowered", self.lowered[*index].clone())]
            {
                let name = format!("{side}{index}");
                if let Some((callee, caller)) = source.split_once(Function::CALLER) {
                    fs::write(folder.join(format!("library/{name}.rs")), callee)?;
                    source = format!("use library::{name}::*; use prelude::*;{caller}");
                }
                source += "\npub const MAIN: fn() = main;";
                fs::write(folder.join(format!("{name}.rs")), source)?;
                modules += &format!("pub mod {name};\n");
            }
            mains += &format!("(plain{index}::MAIN, lowered{index}::MAIN),\n");
        }
        let compile = |root: &str, source: &str, flags: &[&str]| {
            fs::write(folder.join(root), source)?;
            self.judge.toolchain.compile(folder, root.as_ref(), first.edition, flags)
        };
        if first.is_library() {
            let errors = compile("library/library.rs", &modules, &["--crate-type=rlib"])?;
            if !errors.is_empty() {
                return Ok(errors);
            }
        }
        let is_plain = self.judge.eject.is_some();
        let root = format!("{modules}fn main() {{ prelude::compare_all(&[{mains}], {is_plain}) }}");
        compile("batch.rs", &root, &["--extern=library=liblibrary.rlib"])
    }

    /// After a crash, goes on with the next function.
    fn run(&mut self, compiled: &[usize]) -> Result<()> {
        let program = self.folder.path().join("batch");
        let mut done = 0;
        while done < compiled.len() {
            let mut command = Command::new(&program);
            if self.judge.valgrind {
                command = Command::new("valgrind");
                command
                    .args(["-q", "--error-exitcode=99", "--exit-on-first-error=yes"])
                    .arg(&program);
            }
            let output = command.arg(done.to_string()).env("RUST_BACKTRACE", "0").output()?;
            let printed = String::from_utf8_lossy(&output.stdout);
            for line in printed.lines().filter_map(|line| line.strip_prefix("verdict:")) {
                if !line.is_empty() {
                    self.verdicts[compiled[done]] =
                        Verdict::of_difference(line.replace('\t', "\n"));
                }
                done += 1;
            }
            if let Some(&index) = compiled.get(done) {
                let report = String::from_utf8_lossy(&output.stderr);
                let report = report.lines().take(12).collect::<Vec<_>>().join("\n");
                self.verdicts[index] = Verdict::Differs(format!("{}\n{report}", output.status));
                done += 1;
            }
        }
        Ok(())
    }
}
