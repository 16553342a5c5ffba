// A fragment on the left of `=` is a pattern.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! make {
    ($l:expr, $f:path, $w:expr, $a:ident) => {
        #[explicit_fsm]
        async fn run() {
            let mut $a = noisy("a");
            let t = (noisy("t"), noisy("u"));
            $l = t;
            let _g = $f(&noisy("g"));
            let _h = $w(&noisy("h"));
            pause("a").await;
        }
    };
}
make!((a, _), Some, Some, a);
fn main() {
    drive(run)
}
