// A function in a block that awaits names the block's constant through a macro.
#![allow(unused)]
use explicit_fsm::explicit_fsm; use support::*;
const LIMIT: u8 = 1;
macro_rules! limit { () => { LIMIT } }
#[explicit_fsm]
async fn run() {
    {
        const LIMIT: u8 = 2;
        fn helper() -> u8 { limit!() }
        pause("a").await;
        event(helper());
    }
}
fn main() { drive(run) }
