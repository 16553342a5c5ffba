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
    let n = eval("n", 7);
    let a = format_args!("{n} and {}", n);
    let out = picker.pick(a);
    pause("a").await;
    record(out);
}
fn main() {
    drive(run)
}
