//! The sizes, names and values that `cargo fsm sizes` gives.

use crate::{Package, assert_has, line_of, named};
use std::collections::BTreeSet;

const SHAPES: &str = include_str!("files/shapes.rs");

#[test]
fn every_size_is_that_of_size_of_val() {
    let package = Package::with("src/main.rs", SHAPES);
    package.manifest("[profile.release]\nlto = true\nstrip = true\npanic = \"abort\"\n");
    let sizes = ["dev", "release"].map(|profile| {
        let printed = package.output(&format!("run --profile {profile}"));
        let listed = package.futures(&format!("--profile {profile}")).into_iter();
        let listed = listed.map(|it| format!("{} {}", it["name"].as_str().unwrap(), it["bytes"]));
        assert_eq!(BTreeSet::from_iter(listed), printed.lines().map(String::from).collect());
        printed
    });
    assert_ne!(sizes[0], sizes[1], "one future depends on the profile");
}

#[test]
fn values_have_their_types_lines_and_reasons() {
    let package = Package::with("src/main.rs", SHAPES);
    for profile in ["dev", "release"] {
        let text = package.output(&format!("fsm sizes shadows --profile {profile}"));
        assert_has(&text, "777 small: [u8; 777] used later");
        assert_has(&text, "100 value: [u16; 50]");
        assert_has(&text, "1 small: u8");
        assert_has(&text, "2 value: u16 the room in which the argument is passed");
        assert_has(&text, &format!("small: [u8; 777] src/main.rs:{}", line_of(SHAPES, "777")));
    }

    let text = package.output("fsm sizes");
    assert_has(&text, "await Link::read_command::{async fn}");
    assert_has(&text, "largest of 2 instances");
    let unused = format!("target):\n never_used (src/main.rs:{})\n", line_of(SHAPES, "never_used"));
    assert_has(&text, &unused);
    assert_has(&package.failure("fsm sizes never_used"), "the build does not contain `never_used`");
    assert_has(
        &package.failure("fsm sizes nothing"),
        "nothing: no async fn or block has this name",
    );

    // The same, from a file as Windows saves it.
    package.write("src/main.rs", &format!("\u{feff}{}", SHAPES.replace('\n', "\r\n")));
    assert_eq!(package.output("fsm sizes"), text);
}

#[test]
fn types_settle_whether_a_value_is_borrowed() {
    let source = "
        pub struct Socket([u8; 8]);
        impl Socket {
            async fn read(&mut self, _: &[u8]) {}
            fn port(&self) -> u8 { self.0[0] }
            fn bytes(&self) -> &[u8] { &self.0 }
        }
        pub async fn serve(mut lent: Socket, idle: Socket, viewed: Socket) {
            idle.port();
            lent.read(&[]).await;
            let view = viewed.bytes();
            std::future::ready(()).await;
            std::hint::black_box(view);
        }";
    let futures = Package::with("src/lib.rs", source).futures("serve");
    let why = |state: usize, name| {
        named(futures[0]["states"][state]["values"].as_array().unwrap(), name)["why"][0].clone()
    };
    assert_eq!(why(1, "lent")["depends_on_types"], false);
    assert_eq!(why(1, "idle")["reason"], "awaiting_drop");
    assert_eq!(why(2, "viewed")["reason"], "borrowed");
}
