// An async closure without braces stands between a type and an await.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
#[explicit_fsm]
async fn run() {
    if eval("c", true) {
        #[derive(Debug)] struct P(u8);
        let job = async || P(1);
        let p = job().await;
        pause("a").await;
        let P(n) = p; record(n);
    }
}
fn main() { drive(run) }
