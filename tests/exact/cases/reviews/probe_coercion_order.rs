#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct W(String);
impl std::ops::Deref for W {
    type Target = str;
    fn deref(&self) -> &str {
        event("deref");
        &self.0
    }
}
struct R(Noisy);
impl R {
    fn go(self, a: &str, b: u8) {}
    fn with(self, a: &str, f: impl Fn()) {}
}
#[explicit_fsm]
async fn run() {
    let (w, r, s) = (W("w".into()), R(noisy("r")), R(noisy("s")));
    r.0.touch();
    s.0.touch();
    pause("a").await;
    r.go(&w, eval("b", 1));
    let n = noisy("n");
    s.with(&w, move || {
        n.touch();
    });
    pause("b").await;
}
fn main() {
    drive(run)
}
