// Sibling blocks have items and imports of the same name.
use explicit_fsm::explicit_fsm;
use support::*;

fn pick(a: u32, _: u32) -> u32 {
    a * 100
}
#[explicit_fsm]
async fn run() -> [u32; 3] {
    let low = {
        use std::cmp::min as pick;
        pick(step("a", 1).await, 2)
    };
    let outer = pick(step("b", 1).await, 2);
    let high = {
        use std::cmp::max as pick;
        pick(step("c", 1).await, 2)
    };
    [low, outer, high]
}
fn main() {
    drive(run);
}
