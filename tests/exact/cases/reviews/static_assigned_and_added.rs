// A `static mut` on the right of `+=` is read before the left side awaits.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
static mut N: u32 = 0;
#[explicit_fsm]
async fn run() -> [u32; 2] {
    let mut v = [0; 2];
    unsafe {
        N = step("n", 1).await;
        v[{
            N = 5;
            step("i", 1).await
        }] += N;
    }
    v
}
fn main() {
    drive(run)
}
