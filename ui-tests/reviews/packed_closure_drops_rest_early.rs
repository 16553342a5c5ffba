// A move closure takes one field of a held packed value that has a Deref. The other must last to the end of the scope.
use explicit_fsm::explicit_fsm;
use support::*;
#[repr(C, packed)]
struct Pair {
    a: Box<Noisy>,
    b: Box<Noisy>,
}
impl std::ops::Deref for Pair {
    type Target = ();
    fn deref(&self) -> &() {
        &()
    }
}
#[explicit_fsm]
async fn run() {
    let pair = Pair { a: Box::new(noisy("a")), b: Box::new(noisy("b")) };
    pause("first").await;
    let _close = move || drop(pair.a);
    pause("second").await;
}
fn main() {
    drive(run)
}
