#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! second {
    ($x:ident, $e:expr) => {
        $e
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() -> u64 {
    let g = noisy("g");
    match 7u64 {
        n => {
            let q: &u64 = {
                macro_rules! m {
                    () => {
                        &n
                    };
                }
                m!()
            };
            let p = second!(g, q);
            let _m = n + 1;
            pause("b").await;
            *p
        }
    }
}
fn main() {
    drive(run)
}
