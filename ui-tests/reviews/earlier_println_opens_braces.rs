// A macro call before the awaits opens the braces of the copy, so a later macro declares a function for earlier code there only.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

fn view(text: &String) -> &str { text }
macro_rules! declare {
    () => {
        fn view(_: &String) -> &'static str { "constant" }
    };
}
macro_rules! note { () => { record("note") }; }
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    std::print!("");
    pause("a").await;
    let kept = view(&text);
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
    declare!();
}
fn main() {
    drive(run)
}
