#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[derive(Clone, Copy)]
struct N(u8);
const A: N = N(1);
const B: N = N(2);
impl std::ops::Add for N {
    type Output = N;
    fn add(self, o: N) -> N {
        event("add");
        N(self.0 + o.0)
    }
}
impl N {
    fn with(self, n: u8) -> u8 {
        self.0 + n
    }
}
#[explicit_fsm]
async fn run() -> u8 {
    ((A) + (B)).with(step("a", 1).await)
}
fn main() {
    drive(run)
}
