#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
enum E {
    Some(u8),
    None,
}
use E::*;
impl Drop for E {
    fn drop(&mut self) {
        record("drop E")
    }
}
#[explicit_fsm]
async fn run() {
    let e = E::Some(1);
    std::hint::black_box(&e);
    pause("a").await;
    assert!(match e {
        Some(n) => n == 1,
        None => false,
    });
    record("after");
}
fn main() {
    drive(run)
}
