#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() -> String {
    let user = (String::from("a name"), String::from("another"));
    pause("a").await;
    let one = serde_json::json!([user.0]);
    let two = serde_json::json!([user.1]);
    let both = &user;
    format!("{one} {two} {both:?}")
}
fn main() {
    drive(run)
}
