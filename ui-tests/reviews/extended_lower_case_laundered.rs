#![allow(unused, nonstandard_style)]
use support::*;
struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}
mod m {
    pub struct wrap<T>(pub T);
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let picker = Picker(noisy("picker"));
    let (r, _) = (m::wrap(&noisy("temp")), 1);
    let out = picker.pick(r);
    pause("a").await;
    out.0.touch();
}
fn main() {
    drive(run)
}
