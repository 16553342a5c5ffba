// A `let` without a value gives its type to each name of its pattern.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn late() -> (usize, usize) {
    let (small, large): (u8, u64);
    small = 1;
    pause("wait").await;
    large = 2;
    (size_of_val(&small), size_of_val(&large))
}

fn main() {
    drive(late);
}
