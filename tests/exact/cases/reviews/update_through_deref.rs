#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct S {
    a: Noisy,
    n: u8,
}
struct G(S);
impl std::ops::Deref for G {
    type Target = S;
    fn deref(&self) -> &S {
        record("deref");
        &self.0
    }
}
#[explicit_fsm]
async fn run() {
    let g = G(S { a: noisy("a"), n: 1 });
    pause("a").await;
    let s = S { a: noisy("b"), ..*g };
    pause("b").await;
}
fn main() {
    drive(run)
}
