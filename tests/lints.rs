//! The lints of rustc and clippy find in an annotated function what they find in a plain one.

use std::path::Path;
use std::process::Command;

const LINTED: &str = r#"
#![warn(clippy::pedantic)]
use std::future::ready;

/// Fails.
#[explicit_fsm::explicit_fsm]
pub async fn fails(bytes: &Vec<u8>) -> Result<usize, String> {
    let unused = ready(1).await;
    return Ok(bytes.len());
}

#[explicit_fsm::explicit_fsm]
async fn spare(text: &String) -> bool {
    ready(text.len() == 0).await
}

pub struct Stream(u8);

#[explicit_fsm::explicit_fsm]
impl Stream {
    pub async fn next(&mut self) -> u8 {
        return ready(self.0).await;
    }

    #[expect(clippy::ptr_arg)]
    pub async fn expected(&self, bytes: &Vec<u8>) -> usize {
        ready(bytes.len()).await
    }

    async fn spare(&self) {
        ready(()).await;
    }
}

pub trait Source {
    fn read(&self) -> impl Future<Output = u8>;
}

impl Source for Stream {
    #[explicit_fsm::explicit_fsm]
    async fn read(&self) -> u8 {
        ready(self.0).await
    }
}
"#;

const MUST_USE: &str = "
#[must_use]
#[explicit_fsm::explicit_fsm]
pub async fn locks() -> bool { true }

#[must_use]
#[allow(unused_must_use)]
#[explicit_fsm::explicit_fsm]
pub async fn allowed() -> bool { true }
";

/// The warnings about `source`, each as `line:column: text`.
fn warnings(command: &str, source: &str) -> Vec<String> {
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lints");
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manifest = format!(
        "[package]\nname = 'linted'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[workspace]\n\
         [dependencies]\nexplicit-fsm.path = {:?}",
        project.join("runtime")
    );
    std::fs::create_dir_all(&package).unwrap();
    std::fs::copy(project.join("Cargo.lock"), package.join("Cargo.lock")).unwrap();
    std::fs::write(package.join("Cargo.toml"), manifest).unwrap();
    std::fs::write(package.join("lib.rs"), source).unwrap();
    let arguments = [command, "--offline", "--message-format=short", "--target-dir=target"];
    let mut cargo = Command::new(env!("CARGO"));
    let output =
        cargo.args(arguments).env_remove("RUSTFLAGS").current_dir(package).output().unwrap();
    let report = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{report}");
    let mut found = Vec::from_iter(
        report.lines().filter_map(|line| line.strip_prefix("lib.rs:")).map(str::to_owned),
    );
    found.sort();
    found
}

#[test]
fn the_same_lints_fire() {
    let plain = LINTED.replace("#[explicit_fsm::explicit_fsm]", "// plain");
    for (command, least) in [("check", 3), ("clippy", 8)] {
        let expected = warnings(command, &plain);
        assert!(expected.len() >= least, "{expected:#?}");
        assert_eq!(warnings(command, LINTED), expected);
    }
    let notices = warnings("clippy", MUST_USE);
    assert!(
        matches!(&notices[..], [one] if one.starts_with("2:3: warning: unused return")),
        "{notices:#?}"
    );
}
