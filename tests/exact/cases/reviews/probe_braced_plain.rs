// A closure in braces, as an argument of a probed call, needs its signature from the bound.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Owner(String);
impl Owner { fn with<F: FnOnce(&str) -> usize>(&self, call: F) -> usize { call(&self.0) } }
#[explicit_fsm]
async fn run() {
    let (owner, n) = (Owner(String::new()), 1);
    pause("a").await;
    let kept = owner.with({ let n = n + 1; move |text| text.len() + n });
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}
