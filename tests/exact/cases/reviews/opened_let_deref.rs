// A `let` with a type takes a held tuple apart through `Deref`.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let boxed = Box::new((1u8, 2u8));
    let pair = eval("p", &boxed);
    pause("a").await;
    let (kept, _): &(u8, u8) = pair;
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}
