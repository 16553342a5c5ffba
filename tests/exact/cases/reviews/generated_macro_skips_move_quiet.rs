// A macro that another defined breaks to a label, past a move, and the value drops early.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! define {
    ($name:ident, $label:lifetime) => { macro_rules! $name { () => { if eval("leave", true) { break $label } } } };
}
struct Loud;
impl Drop for Loud { fn drop(&mut self) { record("drop Loud"); } }
#[explicit_fsm]
async fn run() {
    let x;
    'skip: {
        define!(leave, 'skip);
        x = Loud;
        leave!();
        drop(x);
    }
    pause("a").await;
    event("end");
}

fn main() {
    drive(run);
}
