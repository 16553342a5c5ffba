// A closure that is passed to a method shares a cell with another argument.
use explicit_fsm::explicit_fsm;
use support::*;

use std::cell::Cell;

struct Runner(Noisy);

impl Runner {
    fn run(self, other: &Cell<u32>, set: impl Fn(u32) -> u32) -> u32 {
        let before = set(1);
        other.set(other.get() + 10);
        before + set(0) + self.0.touch() as u32
    }
}

#[explicit_fsm]
async fn share() -> u32 {
    let (count, runner) = (Cell::new(0), Runner(noisy("runner")));
    let other = std::hint::black_box(&count);
    pause("wait").await;
    runner.run(other, |n| count.replace(count.get() + n))
}

fn main() {
    drive(share);
}
