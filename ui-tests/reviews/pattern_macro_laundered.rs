#![allow(unused, nonstandard_style)]
use support::*;
struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}
macro_rules! name {
    ($n:ident) => {
        $n
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let picker = Picker(noisy("picker"));
    let name!(g) = noisy("g");
    let out = picker.pick(g.name());
    pause("a").await;
    event(out);
}
fn main() {
    drive(run)
}
