#![allow(unused, nonstandard_style)]
use support::*;
struct H<'a> {
    s: &'a str,
    n: Noisy,
}
impl<'a> H<'a> {
    async fn next(&mut self) -> &'static str {
        self.s = "zzz";
        pause("n").await;
        "a"
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() -> bool {
    let mut h = H { s: "abc", n: noisy("n") };
    (*h.s).starts_with(h.next().await)
}
fn main() {
    drive(run)
}
