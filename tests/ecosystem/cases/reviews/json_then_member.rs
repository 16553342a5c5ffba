#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> String {
    let user = (String::from("a name on the heap"), 7);
    pause("a").await;
    let body = serde_json::json!({ "users": [user] });
    pause("b").await;
    format!("{body} {}", user.0)
}
fn main() {
    drive(run)
}
