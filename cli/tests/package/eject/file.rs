//! What happens to the user's file.

use super::{IN_PLACE, LIB, assert_clean, library};
use crate::{Package, assert_has, line_of};
use std::fs;
use std::process::Command;

const ANSWER: &str = "pub async fn answer() -> u32 {\n    42\n}\n";

#[test]
fn printing_leaves_the_file_alone() {
    let package = Package::with(LIB, ANSWER);
    let code = package.output("fsm eject src/lib.rs answer");
    assert_eq!(package.read(LIB), ANSWER);
    package.output(IN_PLACE);
    assert_eq!(package.read(LIB), code);
    assert_has(&code, "Future for Answer {");
}

#[test]
fn the_rest_of_the_file_stays_byte_for_byte() {
    let before = "\u{feff}// größe\r\nconst  A:u8=1 ;\t\r\n/// Docs.\r\n#[inline]\r\n";
    let function = "pub async fn größe() -> &'static str {\r\n\t// Why.\r\n\t\"a\r\n b\"\r\n}";
    let after = "\r\n\r\npub   async fn other() -> u8 {A}\n// no end of line";
    let package = Package::with(LIB, &[before, function, " // Done.", after].concat());
    package.output("fsm eject src/lib.rs größe --in-place");
    let text = package.read(LIB);
    let new = text.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)).expect(&text);
    assert_eq!(new.matches('\n').count(), new.matches("\r\n").count());
    assert!(new.contains("\"a\r\n b\"") && new.contains("// Why.\r\n"), "{new}");
    assert!(new.contains("} // Done.\r\n") && new.contains("enum Größe"), "{new}");
    assert_clean(&package);
}

#[test]
fn uncommitted_changes_need_a_flag() {
    let package = Package::with(LIB, ANSWER);
    let git = |line: &str| {
        let mut command = Command::new("git");
        command.args(["-c", "user.name=a", "-c", "user.email=a@example.com"]).args(line.split(' '));
        assert!(command.current_dir(package.path("")).output().unwrap().status.success());
    };
    git("init");
    assert_has(
        &package.failure(IN_PLACE),
        "uncommitted changes; commit them, or pass `--allow-dirty`",
    );
    git("add src");
    package.failure(IN_PLACE);
    assert_eq!(package.read(LIB), ANSWER);
    git("commit --no-gpg-sign -m first");
    package.output(IN_PLACE);
    package.write(LIB, &format!("\n{ANSWER}"));
    package.failure(IN_PLACE);
    package.output(&format!("{IN_PLACE} --allow-dirty"));
    assert_has(&package.read(LIB), "enum Answer");
}

#[cfg(unix)]
#[test]
fn a_link_stays_one_and_the_file_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let package = Package::with("src/real.rs", ANSWER);
    symlink("real.rs", package.path(LIB)).unwrap();
    let set_mode = |mode| fs::set_permissions(package.path(LIB), fs::Permissions::from_mode(mode));
    set_mode(0o440).unwrap();
    assert_has(&package.failure(IN_PLACE), "the file is read-only");
    set_mode(0o640).unwrap();
    package.output(IN_PLACE);
    assert!(package.path(LIB).is_symlink());
    assert_has(&package.read("src/real.rs"), "enum Answer");
    assert_eq!(fs::metadata(package.path(LIB)).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(package.path("src")).unwrap().count(), 2);
}

#[test]
fn a_package_that_does_not_build_is_left_alone() {
    let broken = format!("{ANSWER}const A: u8 = \"a\";\n");
    let package = Package::with(LIB, &broken);
    let errors = package.failure(IN_PLACE);
    assert_has(&errors, "E0308");
    assert_has(&errors, "src/lib.rs: its package does not build");
    assert_eq!(package.read(LIB), broken);
}

#[test]
fn a_refused_function_stays_and_is_located_in_the_new_text() {
    let refused = [
        (
            "macro_rules! make { () => { pub async fn made() {} } }\nmake!();\n",
            "made",
            "inside a macro",
        ),
        (
            "#[cfg(any())]\npub async fn absent() {}\n",
            "absent",
            "no target of the package compiles it",
        ),
        (
            "#[cfg_attr(any(), instrument)] pub async fn traced() {}\n",
            "traced",
            "`#[instrument]` rewrites it",
        ),
    ];
    let rest: String = refused.iter().map(|(code, ..)| *code).collect();
    let package = library(&format!("{ANSWER}{rest}"), "");
    let errors = package.failure(IN_PLACE);
    let text = package.read(LIB);
    assert!(text.contains("enum Answer") && text.ends_with(&rest), "{text}");
    for (_, name, why) in refused {
        let place = format!("src/lib.rs:{}:", line_of(&text, &format!("fn {name}")));
        let line = errors.lines().find(|line| line.contains(&place)).expect(&errors);
        assert_has(line, &format!("cannot eject `{name}`"));
        assert_has(line, why);
    }
    assert_has(&package.failure("fsm eject src/lib.rs made"), "inside a macro");
}

#[test]
fn pin_project_is_asked_for_and_never_replaced_by_a_box() {
    let source = "pub async fn wait<F: Future>(inner: F) -> F::Output {\n    inner.await\n}\n";
    let package = Package::with(LIB, source);
    assert_has(&package.failure(IN_PLACE), "run `cargo add pin-project-lite`");
    assert_eq!(package.read(LIB), source);
    let (status, code, notes) = package.cargo("fsm eject src/lib.rs");
    assert_eq!(status, Some(0), "{notes}");
    assert_has(&notes, "run `cargo add pin-project-lite`");
    assert_clean(&library(&code, ""));
}
