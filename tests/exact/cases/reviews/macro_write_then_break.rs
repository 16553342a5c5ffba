// An assignment in a macro's loop overwrites a reference that is read after a `break` which the flow does not follow.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! forever { ($body:block) => { loop { $body } }; }
fn text() -> &'static str { "some text" }
#[explicit_fsm]
async fn run() {
    let b = text();
    pause("b").await;
    let mut a: [usize; 16];
    forever!({
        a = [16; 16];
        if eval("done", true) { break; }
        return;
    });
    event(format!("{b}"));
    pause("c").await;
    eval("a", a);
}
fn main() { drive(run) }
