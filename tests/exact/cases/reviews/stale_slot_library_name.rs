// A reference is reassigned outside its slot, and a `break` in a macro with a library's name reads the freed one after a join.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! define { ($name:ident) => { macro_rules! $name { ($text:literal) => { if eval($text, true) { break; } }; } }; }
define!(info);
#[explicit_fsm]
async fn run() {
    let old = String::from("the old text, on the heap");
    let mut b: &str = &old;
    pause("a").await;
    event(b);
    b = "new";
    drop(old);
    if eval("wait", false) {
        pause("b").await;
        b = "waited";
    }
    loop {
        info!("leave");
        b = "last";
        break;
    }
    event(b);
}
fn main() { drive(run) }
