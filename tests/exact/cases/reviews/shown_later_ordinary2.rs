// A call takes a shadowing held value and a format string that names it.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
macro_rules! msg { ($($t:tt)*) => { format!($($t)*) } }
fn send(n: u8, m: String) { record(m) }
#[explicit_fsm]
async fn run() {
    let n = noisy("n"); n.touch();
    let n = 2u8;
    pause("a").await;
    send(n, msg!("{n}"));
    pause("b").await; record(n);
}
fn main() { drive(run) }
