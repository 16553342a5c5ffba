#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}
#[explicit_fsm]
async fn run() -> u64 {
    let picker = Picker(noisy("picker"));
    let r: &u64 = &7;
    let mut q: &&u64 = &&0;
    match r {
        s if {
            q = &s;
            false
        } => {}
        _ => {}
    }
    let p = picker.pick(q);
    pause("c").await;
    **p
}
fn main() {
    drive(run)
}
