// A macro gives a variable its first value by what reads as a `let _`, before an await.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! put { ({ let _ = $x:expr; }) => { $x = Loud }; }
struct Loud;
impl Drop for Loud { fn drop(&mut self) { record("drop Loud"); } }
#[explicit_fsm]
async fn run() {
    let x;
    put!({ let _ = x; });
    pause("b").await;
    event("end");
}

fn main() {
    drive(run);
}
