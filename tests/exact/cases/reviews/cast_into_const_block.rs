// A cast gives its type to the literal in a `const` block after an await.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> f32 {
    let x = {
        pause("a").await;
        const { 1.00000005960464477539062500001 }
    } as f32;
    x
}
fn main() {
    drive(run)
}
