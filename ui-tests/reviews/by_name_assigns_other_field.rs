// A macro takes one held value by name, and assigns to the moved field of a value whose other field it is given.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! refill {
    ($name:ident, $x:ident . 1) => {{
        $name.touch();
        $x.0 = noisy("two")
    }};
}
#[explicit_fsm]
async fn run() {
    let log = noisy("log");
    let mut item = (noisy("one"), noisy("rest"));
    pause("a").await;
    drop(item.0);
    refill!(log, item.1);
    pause("b").await;
    log.touch();
}
fn main() {
    drive(run)
}
