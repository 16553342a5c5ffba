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
struct S<'a> {
    a: &'a str,
    b: u8,
    n: Noisy,
}
#[explicit_fsm]
async fn run() {
    let w = W("w".into());
    let base = S { a: "", b: 0, n: noisy("n") };
    pause("a").await;
    let s = S { a: &w, b: eval("b", 1), ..base };
    pause("b").await;
}
fn main() {
    drive(run)
}
