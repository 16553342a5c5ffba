// A macro that another defined breaks past the refill of a field, which a later macro assigns.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! define {
    ($name:ident, $label:lifetime) => { macro_rules! $name { () => { if eval("leave", true) { break $label } } } };
}
macro_rules! assign { ($place:expr) => { $place = noisy("c") }; }
#[explicit_fsm]
async fn run() -> usize {
    let mut x = (noisy("a"), 5usize);
    'skip: {
        define!(leave, 'skip);
        drop(x.0);
        leave!();
        x.0 = noisy("b");
    }
    assign!(x.0);
    pause("a").await;
    x.1
}

fn main() {
    drive(run);
}
