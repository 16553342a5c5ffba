// A macro under a known name uses an unseen name, which then finds a function in the step.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

fn view(text: &String) -> &str { text }
fn constant(_: &String) -> &'static str { "constant" }
macro_rules! call {
    ($name:ident = $text:expr, to = $to:expr) => { *$to = $name($text) };
}
mod tracing { pub(crate) use super::call as info; }
pub(crate) use call;
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let mut kept = "";
    let view = constant;
    drop(view);
    pause("a").await;
    tracing::info!(view = &text, to = &mut kept);
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}
