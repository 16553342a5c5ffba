// A `&mut` is passed for the last time while a pointer to the variable itself lives on.
use explicit_fsm::explicit_fsm;
use support::*;

fn bump(count: &mut u64) {
    *count += 1
}
#[explicit_fsm]
async fn run() -> u64 {
    let mut count = 1;
    let lent = &mut count;
    let pointer = &raw const lent;
    pause("built").await;
    bump(lent);
    let other = step("other", [9u64; 12]).await;
    unsafe { **pointer + other[0] }
}
fn main() {
    drive(run);
}
