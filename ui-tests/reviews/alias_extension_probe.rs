#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! lend {
    ($e:expr) => {
        &noisy("temp")
    };
}
use lend as json;
struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let picker = Picker(noisy("picker"));
    let r = json!(1);
    let out = picker.pick(r);
    pause("a").await;
    out.touch();
}
fn main() {
    drive(run)
}
