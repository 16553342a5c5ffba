// A macro declares a static under the name by which a held value is lent to it.
#![allow(nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! hiding {
    ($e:expr) => {{
        static x_lent: (&str,) = ("another",);
        $e
    }};
}
#[explicit_fsm]
async fn run(x: String) {
    record(hiding!(x.len()));
    pause("a").await;
    record(x);
}
fn main() {}
