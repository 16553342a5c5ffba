//! The arms name variants in lower case, and so move nothing.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
enum Mode {
    fast,
    slow,
}
use Mode::*;
impl Drop for Mode {
    fn drop(&mut self) {
        record("drop mode")
    }
}
#[explicit_fsm]
async fn run() {
    let t = Mode::fast;
    match t {
        fast => event("f"),
        slow => event("s"),
    }
    pause("b").await;
}
fn main() {
    drive(run)
}
