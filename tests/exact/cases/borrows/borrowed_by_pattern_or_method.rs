// A plain-looking value is borrowed by `ref`, by autoref, by indexing and by a closure.
use explicit_fsm::explicit_fsm;
use std::borrow::Borrow;
use support::*;
#[explicit_fsm]
async fn run(a: u64, b: u64, c: [u64; 2], d: u64, e: (u64, u64)) -> u64 {
    let ref a = a;
    let b: &u64 = b.borrow();
    let c = &c[1..];
    let d = || d;
    let (_, ref e) = e;
    pause("first").await;
    let other = step("second", [9u64; 8]).await;
    a + b + c[0] + d() + e + other[0]
}
fn main() {
    drive(|| run(1, 20, [0, 300], 4000, (0, 50000)));
}
