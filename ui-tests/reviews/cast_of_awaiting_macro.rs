//! A macro that awaits gives a literal, which is cast.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! m {
    ($e:expr) => {{
        $e;
        1.00000005960464477539062500001
    }};
}
#[explicit_fsm]
async fn run() -> f32 {
    m!(pause("a").await) as f32
}
fn main() {
    drive(run);
}
