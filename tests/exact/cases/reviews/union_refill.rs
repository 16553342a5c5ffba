// A union is moved and then refilled through a field.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
use std::mem::ManuallyDrop;
union U { a: u64, n: ManuallyDrop<Noisy> }
fn take(_: U) {}
#[explicit_fsm]
async fn run() {
    let mut u = U { a: 1 };
    let r = &u; pause("o").await;
    take(u);
    let k = noisy("k");
    pause("p").await;
    u.a = 0;
    pause("q").await;
    k.touch(); take(u);
}
fn main() { drive(run) }
