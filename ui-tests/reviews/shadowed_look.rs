#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! lend {
    ($l:literal, $e:expr) => {
        &$e
    };
}
use lend as format;
#[explicit_fsm::explicit_fsm]
async fn run() -> u64 {
    let n = 7u64;
    if eval("c", false) {
        pause("x").await;
        println!("{}", n);
        return 0;
    }
    let p: &u64 = format!("", n);
    pause("b").await;
    let z = [16usize; 32];
    pause("c").await;
    {
        let n = 1;
    }
    *p + z[0] as u64
}
fn main() {
    drive(run)
}
