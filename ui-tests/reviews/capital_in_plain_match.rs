// A capitalised binding leaves a `match` on a held value.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
#[explicit_fsm]
async fn run() {
    let kept;
    {
        let pair = (Some(String::from("a")), String::from("some text on the heap"));
        event(pair.1.len());
        pause("a").await;
        kept = match pair { (Some(a), Text) => { drop(a); Text } _ => unreachable!() };
    }
    record(format!("{:?}", kept.as_bytes()));
}
fn main() { drive(run) }
