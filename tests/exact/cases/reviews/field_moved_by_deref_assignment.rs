// Fields behind a `Deref` are copied, assigned and borrowed.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct W((Noisy, u8));
impl std::ops::Deref for W {
    type Target = (Noisy, u8);
    fn deref(&self) -> &Self::Target {
        event("deref");
        &self.0
    }
}
impl std::ops::DerefMut for W {
    fn deref_mut(&mut self) -> &mut Self::Target {
        event("deref mut");
        &mut self.0
    }
}
#[explicit_fsm]
async fn run() {
    let mut w = W((noisy("w"), 1));
    pause("a").await;
    let k = w.1;
    w.1 = step("b", k).await;
    let (_, j) = *w;
    w.1 = j + 1;
    let (ref mut n, i) = *w;
    n.mark();
    pause("c").await;
}
fn main() {
    drive(run)
}
