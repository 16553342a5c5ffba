// A value that a macro has borrowed gives up its room after a pattern that only copies from it.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! right { (0 == $x:expr) => { &$x }; }
type Text = Result<&'static str, String>;
static OTHER: Text = Ok("other");
fn text() -> Text { Ok("some text") }
#[explicit_fsm]
async fn run() {
    let x = text();
    pause("a").await;
    let mut r = right!(0 == x);
    if let Ok(s) = x {
        event(s);
    } else {
        r = &OTHER;
        eval("x", &x);
        drop(x);
    }
    let big = [16usize; 32];
    pause("b").await;
    event(format!("{:?} {}", r, big[3]));
}
fn main() { drive(run) }
