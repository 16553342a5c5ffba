// A `for` loop drops its iterator, and what its pattern leaves of each item.
use explicit_fsm::explicit_fsm;
use support::*;

struct Items(Noisy, u32);
impl Iterator for Items {
    type Item = (Noisy, Noisy);
    fn next(&mut self) -> Option<Self::Item> {
        self.0.stay();
        self.1 = self.1.checked_sub(1)?;
        Some((noisy("left"), noisy("right")))
    }
}
#[explicit_fsm]
async fn run() {
    for (_, _right) in Items(noisy("first"), 2) {
        let _inner = noisy("inner");
        pause("pass").await;
    }
    for _ in Items(noisy("second"), 1) {
        pause("pass").await;
    }
}
fn main() {
    drive(run);
}
