//! A `None` with a destructor is borrowed across an await.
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
#[explicit_fsm]
async fn run() {
    step("a", std::mem::size_of_val(&None)).await;
}
fn main() {
    drive(run)
}
