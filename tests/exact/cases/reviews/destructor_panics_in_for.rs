// The destructors of an iterator and of its items panic.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct It(u8, Noisy);
impl Iterator for It {
    type Item = (Noisy, Noisy);
    fn next(&mut self) -> Option<Self::Item> {
        self.0 += 1;
        (self.0 < 3).then(|| (noisy("l"), noisy("r")))
    }
}
#[explicit_fsm]
async fn run(c: bool) -> Option<Noisy> {
    for (_, b) in It(noisy("t").touch() as u8 - 1, noisy("it")) {
        pause("a").await;
        if c {
            return Some(noisy("out"));
        }
    }
    for _ in It(1, noisy("it2")) {
        step("n", None::<u8>).await?;
    }
    None
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}
