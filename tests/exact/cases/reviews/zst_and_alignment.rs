// A value of no size is aligned, in the machine and on the stack of `poll`.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[repr(align(256))]
struct Z;
impl Drop for Z {
    fn drop(&mut self) {
        record(format_args!("z {}", (self as *mut Z).addr() % 256))
    }
}
#[explicit_fsm]
async fn run(c: bool) {
    let a = 1u8;
    let p = &a;
    if c {
        let z = Z;
        if eval("e", c) {
            event("x")
        } else {
            return pause("n").await;
        };
        let q = &z;
    }
    let z = Z;
    if c {
        drop(z)
    }
    pause("b").await;
    eval("p", *p);
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}
