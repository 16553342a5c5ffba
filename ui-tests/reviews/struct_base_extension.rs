#![allow(unused, nonstandard_style)]
use support::*;
struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}
struct lower<'a>(&'a Noisy);
#[explicit_fsm::explicit_fsm]
async fn run() {
    let picker = Picker(noisy("picker"));
    let r = (lower)(&noisy("t")).0.touch();
    let q = &(&noisy("u"),).0;
    pause("a").await;
}
fn main() {
    drive(run)
}
