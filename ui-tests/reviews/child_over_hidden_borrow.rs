// The future of a macro call overwrites a value that another macro has borrowed unseen.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! right { (0 == $x:expr) => { &$x }; }
macro_rules! show { ($e:expr) => {{ event(format!("{:?}", $e)); }}; }
fn texts() -> [&'static str; 8] { ["some text"; 8] }
#[explicit_fsm]
async fn run() {
    let b = texts();
    pause("b").await;
    let r = right!(0 == b);
    eval("same", b == texts());
    (show!(r), pause("c").await);
    pause("d").await;
}
fn main() { drive(run) }
