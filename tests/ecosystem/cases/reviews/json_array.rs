#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> String {
    let name = String::from("a name that lies on the heap");
    let first = &name[..6];
    pause("a").await;
    let body = serde_json::json!({ "names": [name] });
    pause("b").await;
    format!("{first} {body}")
}
fn main() {
    drive(run)
}
