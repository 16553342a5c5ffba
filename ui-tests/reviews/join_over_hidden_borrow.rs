// The future of a macro call that awaits overwrites a value that it reads through a hidden borrow.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! right { (0 == $x:expr) => { &$x }; }
macro_rules! both { ($f:expr, $e:expr) => {{ $f; event(format!("{:?}", $e)); }}; }
fn texts() -> [&'static str; 8] { ["some text"; 8] }
#[explicit_fsm]
async fn run() {
    let b = texts();
    pause("b").await;
    let r = right!(0 == b);
    eval("same", b == texts());
    both!(pause("c").await, r);
    pause("d").await;
}
fn main() { drive(run) }
