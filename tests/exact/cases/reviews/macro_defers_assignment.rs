// A macro assigns from a destructor to a value that is moved later in its input.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! after {
    ($a:expr, $b:expr) => {{
        $b;
        $a;
    }};
}
#[explicit_fsm]
async fn run() {
    let mut item = (noisy("one"), noisy("rest"));
    pause("a").await;
    after!(item.0 = noisy("two"), drop(item.0));
    pause("b").await;
}
fn main() {
    drive(run)
}
