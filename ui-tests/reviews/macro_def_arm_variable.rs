// A macro that the body defines names a held binding of a pattern.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let (a, b) = (Some(1), Some(2));
    if let Some(ref x) = a {
        if let Some(ref x) = b {
            {
                macro_rules! m {
                    () => {
                        record(x)
                    };
                }
                m!();
            }
            pause("a").await;
            record(x);
        }
    }
}
fn main() {
    drive(run)
}
