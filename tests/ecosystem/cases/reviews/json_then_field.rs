#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> String {
    let names = vec![String::from("a name on the heap")];
    pause("a").await;
    let body = serde_json::json!([names]);
    pause("b").await;
    if names[0] == "x" {
        return String::new();
    }
    format!("{body}")
}
fn main() {
    drive(run)
}
