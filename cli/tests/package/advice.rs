//! Each piece of advice saves what it says.

use crate::{Package, named};
use serde_json::{Value, json};

/// Asserts that `before` has this advice alone, and that following it gave `after`.
#[track_caller]
pub fn assert_saves(before: &Value, change: &str, after: &Value) {
    let [advice] = &before["advice"].as_array().unwrap()[..] else { panic!("{before:#}") };
    assert_eq!(advice["change"], change);
    let saved = before["bytes"].as_u64().unwrap() - after["bytes"].as_u64().unwrap();
    assert!(saved.abs_diff(advice["saves"].as_u64().unwrap()) <= 16, "{saved} B saved: {advice}");
    assert_eq!(after["advice"], json!([]));
}

#[test]
fn advice_saves_what_it_says() {
    let futures = Package::with("src/lib.rs", include_str!("files/advice.rs")).futures("");
    for (before, change, after) in [
        ("store_once", "store_once", "store_once_after::{async block}"),
        ("box_argument", "box_argument", "box_argument_after"),
        ("end_scope", "end_scope", "end_scope_after"),
        ("overlap", "end_scope", "overlap_after"),
        ("end_scope_of_moved", "end_scope_of_moved", "end_scope_of_moved_after"),
        ("box_future", "box_future", "box_future_after"),
    ] {
        assert_saves(named(&futures, before), change, named(&futures, after));
    }
    assert_eq!(named(&futures, "no_advice")["advice"], json!([]));
}
