#![allow(unused, nonstandard_style)]
use support::*;
struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}
macro_rules! lend {
    () => {
        &noisy("temp")
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let picker = Picker(noisy("picker"));
    let (r, _) = (lend!(), 1);
    let out = picker.pick(r);
    pause("a").await;
    out.touch();
}
fn main() {
    drive(run)
}
