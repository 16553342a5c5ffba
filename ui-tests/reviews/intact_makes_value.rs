// The copy wraps a macro on a partly moved value in a call, and so changes a copy of the place that the step changes.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Pair<'a> {
    kept: Option<&'a str>,
    gone: String,
}
macro_rules! place {
    ($pair:ident.kept) => {
        None::<&str>
    };
    ($place:expr) => {
        $place
    };
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let mut pair = Pair { kept: None, gone: String::new() };
    pause("a").await;
    drop(pair.gone);
    place!(pair.kept).replace(&text);
    let kept = pair.kept;
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}
