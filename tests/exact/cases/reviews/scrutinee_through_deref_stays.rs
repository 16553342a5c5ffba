// A match reads a field through a Deref that notes its address.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Wrapper(Noisy, (u8,));
impl std::ops::Deref for Wrapper {
    type Target = Inner;
    fn deref(&self) -> &Inner {
        self.0.stay();
        &Inner { kind: 1 }
    }
}
struct Inner {
    kind: u8,
}
#[explicit_fsm]
async fn run() {
    let x = Wrapper(noisy("x"), (1,));
    match x.kind {
        1 => record("one"),
        _ => record("other"),
    }
    pause("first").await;
    x.0.touch();
}
fn main() {
    drive(run)
}
