// A macro ignores a labelled value that is still borrowed.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! off {
    ($k:ident = $v:expr) => {{
        let _ = $v;
    }};
}
#[explicit_fsm]
async fn run() -> usize {
    let t = noisy("t");
    let r = t.name();
    off!(key = t);
    pause("b").await;
    r.to_string().len()
}
fn main() {
    drive(run)
}
