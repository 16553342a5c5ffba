// The step function loses a name that a macro binds under `&`, and calls the function of that name unchecked.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! same {
    ($pattern:pat) => {
        $pattern
    };
}
fn pick(text: &String) -> &str {
    text
}
static CONSTANT: fn(&String) -> &'static str = |_| "constant";

#[explicit_fsm]
async fn run() {
    let text = String::from("text on the heap");
    let found = Some(&CONSTANT);
    record(text.len() + found.iter().count());
    pause("a").await;
    let mut kept = "";
    if let Some(&same!(pick)) = found {
        kept = pick(&text);
    }
    pause("b").await;
    drop(text);
    record(format!("{:?}", kept.as_bytes()));
}
fn main() {
    drive(run)
}
