#![allow(unused, nonstandard_style)]
use support::*;
struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let picker = Picker(noisy("picker"));
    let r = [&noisy("t"); 2];
    pause("a").await;
}
fn main() {
    drive(run)
}
