// A macro after the last await declares a function that an earlier statement calls.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

fn view(text: &String) -> &str {
    text
}
macro_rules! declare {
    ($keyword:tt) => {
        $keyword view(_: &String) -> &'static str {
            "constant"
        }
    };
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    pause("a").await;
    let kept = view(&text);
    drop(text);
    pause("b").await;
    record(format!("{kept:?}"));
    declare![fn];
}
fn main() {
    drive(run)
}
