// A move closure takes one field of a tuple whose other is a closure, of which rustc knows little yet.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let mut n = 0;
    let job = (1, || n += 1);
    pause("first").await;
    let label = move || job.0 + 1;
    event(label());
    pause("second").await;
}
fn main() {
    drive(run)
}
