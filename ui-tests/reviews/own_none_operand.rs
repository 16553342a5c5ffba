//! An operand before an await is a `None` with a destructor.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
enum Mode {
    None,
    All,
}
impl Drop for Mode {
    fn drop(&mut self) {
        record("drop mode")
    }
}
use Mode::None;
fn f(_: Mode, _: ()) {}
#[explicit_fsm]
async fn run() {
    f(None, pause("a").await);
}
fn main() {
    drive(run)
}
