//@ edition: 2021
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[derive(Clone, Copy, Debug)]
struct C(u8);
impl C {
    fn bump(&mut self) {
        self.0 += 1
    }
}
#[explicit_fsm]
async fn run() -> u8 {
    let mut t = (C(0), 1);
    pause("a").await;
    let (A, _) = &mut t;
    A.bump();
    t.0.0
}
fn main() {
    drive(run)
}
