// A macro that another defined breaks past a refill, and the partly moved value leaves its slot at a join.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! define {
    ($name:ident, $label:lifetime) => { macro_rules! $name { () => { if eval("leave", true) { break $label } } } };
}
#[explicit_fsm]
async fn run() -> usize {
    let mut x = (noisy("a"), 5usize);
    if eval("c", false) {
        pause("a").await;
    } else {
        'skip: {
            define!(leave, 'skip);
            let (a, _) = x;
            leave!();
            x = (noisy("b"), 6);
        }
    }
    x.1
}

fn main() {
    drive(run);
}
