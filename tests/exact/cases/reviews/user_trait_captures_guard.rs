// A blanket trait has methods with the names of the expansion's.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

trait Everything: Sized {
    fn ptr(self) -> *mut u8 {
        panic!("ptr")
    }
    fn take(self) {
        panic!("take")
    }
    fn keep(self) {
        panic!("keep")
    }
    fn lend(self) {
        panic!("lend")
    }
    fn hand_on(self) {
        panic!("hand_on")
    }
    fn give_up(self) {
        panic!("give_up")
    }
    fn take_all<const N: usize>(self, _: [usize; N]) -> bool {
        false
    }
    fn gave<P>(self, _: usize, _: *const P) {}
    fn check<T>(self, _: T) -> T {
        panic!("check")
    }
}
impl<T> Everything for T {}
#[explicit_fsm]
async fn run() {
    let pair = (noisy("left"), noisy("right"));
    pause("a").await;
    let left = pair.0;
    noisy("temporary").inspect().await;
    left.consume();
    pause("b").await;
}

fn main() {
    drive(run);
}
