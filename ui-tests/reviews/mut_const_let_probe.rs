#![allow(const_item_mutation, unused, nonstandard_style)]
use support::*;
const EMPTY: [u8; 64] = [1; 64];
struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() -> u8 {
    let picker = Picker(noisy("picker"));
    let buf = &mut EMPTY;
    let p = picker.pick(buf);
    pause("a").await;
    p[3]
}
fn main() {
    drive(run)
}
