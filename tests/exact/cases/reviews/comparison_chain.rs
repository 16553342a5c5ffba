// Overloaded comparisons borrow temporaries on both sides of an await.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[derive(Debug)]
struct Q(Noisy);
impl PartialEq for Q {
    fn eq(&self, o: &Q) -> bool {
        self.0.touch() == o.0.touch()
    }
}
#[explicit_fsm]
async fn run() -> bool {
    let q = Q(noisy("q"));
    q.0.stay();
    let r =
        (Q(noisy("a")) == step("s", Q(noisy("b"))).await) == (step("t", Q(noisy("c"))).await != q);
    assert_eq!(q, step("u", Q(noisy("d"))).await, "{}", step("m", 1).await);
    r
}
fn main() {
    drive(run)
}
