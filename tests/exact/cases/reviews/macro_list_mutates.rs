#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! bump { ([$($e:expr),*]) => {{ $(std::ops::AddAssign::add_assign(&mut $e, 1);)* }}; }
#[explicit_fsm]
async fn run() -> u32 {
    let mut n = 1u32;
    pause("a").await;
    bump!([n]);
    pause("b").await;
    n
}
fn main() {
    drive(run)
}
