#![allow(unused, nonstandard_style)]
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
macro_rules! id {
    ($e:expr) => {
        $e
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let e = E::Some(1);
    std::hint::black_box(&e);
    pause("a").await;
    let v = vec![match e {
        Some(n) => n,
        None => 0,
    }];
    pause("b").await;
}
fn main() {
    drive(run)
}
