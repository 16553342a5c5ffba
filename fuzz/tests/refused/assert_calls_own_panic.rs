//@ edition: 2018
// `assert!` of edition 2018 hands its message to the user's `panic!`.
#![forbid(unsafe_code)]
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! own {
    ($text:literal, $name:ident . 0) => { std::panic!("failed") };
    ($text:literal, $place:tt . 0) => {{
        let first = &$place.1[0];
        $place.1 = Vec::new();
        record(*first);
        std::panic!("failed")
    }};
}
use own as panic;
async fn no() -> bool { pause("n").await; false }
#[explicit_fsm]
async fn run() {
    let pair = (1, vec![7_u64; 4]);
    assert!(no().await, "{}", pair.0);
    pause("b").await;
    drop(pair);
}
fn main() { drive(run); }
