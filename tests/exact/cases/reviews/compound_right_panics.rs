// The constant on the right of `+=` panics before the left side awaits.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run<const N: usize>() -> [u32; 2] {
    let mut v = [0; 2];
    #[allow(unconditional_panic)]
    {
        v[step("i", 1).await] += 10 / N as u32;
    }
    v
}
fn main() {
    drive(run::<0>)
}
