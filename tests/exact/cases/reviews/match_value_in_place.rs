// A scrutinee behind a `Deref` is found once.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct D(Option<Noisy>);
impl std::ops::Deref for D {
    type Target = Option<Noisy>;
    fn deref(&self) -> &Option<Noisy> {
        event("deref");
        &self.0
    }
}
struct E((u8, u8));
impl std::ops::Deref for E {
    type Target = (u8, u8);
    fn deref(&self) -> &(u8, u8) {
        event("deref");
        &self.0
    }
}
#[explicit_fsm]
async fn run(c: bool) {
    let d = D(Some(noisy("d")));
    let e = E((1, 2));
    pause("a").await;
    match *d {
        Some(ref n) if step("g", c).await => {}
        _ => {}
    }
    match *e {
        (a, 3) | (_, a) if eval("a", a) == 2 && c => pause("b").await,
        (a, b) => {}
    }
    pause("c").await;
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}
