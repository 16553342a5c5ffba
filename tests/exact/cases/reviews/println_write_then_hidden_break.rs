// An assignment in `println!` overwrites a reference that is read after a hidden `break`.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! define { ($name:ident, $label:lifetime) => { macro_rules! $name { ($c:expr) => { if $c { break $label; } }; } }; }
fn text() -> &'static str { "some text" }
#[explicit_fsm]
async fn run() {
    let b = text();
    pause("a").await;
    let a: [usize; 16];
    'out: {
        define!(leave, 'out);
        println!("{}", { a = [16; 16]; 0 });
        leave!(eval("leave", true));
        return;
    }
    event(format!("{b}"));
    pause("c").await;
    eval("a", a);
}
fn main() { drive(run) }
