// In the second round of a loop without an await, an assignment overwrites a value that a macro borrowed in the first.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! right { (0 == $x:expr) => { &$x }; }
fn text() -> Option<&'static str> { Some("some text") }
#[explicit_fsm]
async fn run() {
    let mut a = (0usize, 0usize);
    let mut b = text();
    pause("b").await;
    let mut r: &Option<&str> = &None;
    for _ in 0..2 {
        a = (16, 4);
        event(format!("{r:?}"));
        b = text();
        r = right!(0 == b);
    }
    pause("c").await;
}
fn main() { drive(run) }
