#![allow(unused, nonstandard_style)]
use support::*;
mod m {
    pub static limit: u8 = 1;
    pub fn f() {}
}
#[explicit_fsm::explicit_fsm]
async fn run(f: Noisy) {
    use m::*;
    pause("a").await;
}
fn main() {
    drive(|| run(noisy("p")))
}
