// Every type has a method with the name of one that the expansion calls.
use explicit_fsm::explicit_fsm;
use support::*;

trait Repeats: Sized {
    fn of(self, count: usize) -> (Self, usize) {
        (self, count)
    }
}
impl<T> Repeats for T {}

#[explicit_fsm]
async fn run() -> usize {
    pause("a").await;
    'a'.of(3).1
}

fn main() {
    drive(run);
}
