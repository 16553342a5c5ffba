#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> u64 {
    let r: &u64 = &7;
    if eval("c", false) {
        pause("x").await;
        println!("{}", r);
        return 0;
    }
    pause("a").await;
    let mut p: &&u64 = &&0;
    match r {
        s if {
            p = &s;
            false
        } => {}
        _ => {}
    }
    pause("b").await;
    record(*r);
    let z = [16usize; 32];
    pause("c").await;
    {
        let r = 1;
    }
    **p + z[0] as u64
}
fn main() {
    drive(run)
}
