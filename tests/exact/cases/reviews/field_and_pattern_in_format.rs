// One argument of format! moves a field, and another moves a second field by a pattern.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Reply {
    name: String,
    error: Option<String>,
}
fn shout(text: String) -> String {
    text.to_uppercase()
}
#[explicit_fsm]
async fn run() -> String {
    let reply = Reply { name: "name".to_owned(), error: Some("error".to_owned()) };
    pause("first").await;
    let line = format!(
        "{} {}",
        shout(reply.name),
        match reply {
            Reply { error: Some(text), .. } => text,
            _ => String::new(),
        }
    );
    pause("second").await;
    line
}
fn main() {
    drive(run)
}
