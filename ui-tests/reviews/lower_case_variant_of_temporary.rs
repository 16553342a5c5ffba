//! The arms name variants in lower case, and so leave the temporary.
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
    (
        match eval("m", Mode::fast) {
            fast => 1,
            slow => 2,
        },
        pause("b").await,
    );
}
fn main() {
    drive(run)
}
