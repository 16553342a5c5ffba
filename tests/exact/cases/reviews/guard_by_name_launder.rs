#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! second {
    ($x:ident, $e:expr) => {
        $e
    };
}
#[explicit_fsm]
async fn run() -> u64 {
    let g = noisy("g");
    let r: &u64 = &7;
    let mut q: &&u64 = &&0;
    match r {
        s if {
            q = &s;
            false
        } => {}
        _ => {}
    }
    let p = second!(g, q);
    pause("c").await;
    **p
}
fn main() {
    drive(run)
}
