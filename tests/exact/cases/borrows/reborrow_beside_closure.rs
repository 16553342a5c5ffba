// A `&mut` that is passed with a closure and an await is reborrowed, not moved.
use explicit_fsm::explicit_fsm;
use support::*;

fn mark(item: &mut Noisy, next: impl Fn(u8) -> u8, n: u8) -> u8 {
    item.mark();
    next(n)
}

#[explicit_fsm]
async fn twice(item: &mut Noisy) -> u8 {
    let n = mark(item, |n| n + 1, step("n", 1).await);
    item.mark();
    n
}

fn main() {
    drive(|| async { twice(&mut noisy("item")).await });
}
