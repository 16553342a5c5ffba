// An assignment in a macro overwrites a value that another macro has borrowed unseen.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! right { (0 == $x:expr) => { &$x }; }
fn text() -> &'static str { "some text" }
#[explicit_fsm]
async fn run() {
    let b = text();
    pause("b").await;
    let r = right!(0 == b);
    let a: [usize; 16];
    assert!({ a = [16; 16]; true });
    event(r);
    pause("c").await;
    eval("a", a);
}
fn main() { drive(run) }
