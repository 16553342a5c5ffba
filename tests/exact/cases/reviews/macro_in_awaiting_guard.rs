// A macro in a guard that awaits gets the binding, not an outer variable of its name.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! id {
    ($e:expr) => {
        $e
    };
}
#[explicit_fsm]
async fn run() {
    let a = "outer";
    let pair = ("hello", noisy("n"));
    match pair {
        (a, b)
            if {
                pause("z").await;
                record(format!("{}", a));
                record(id!(a.len()));
                false
            } =>
        {
            drop(b)
        }
        _ => {}
    }
}
fn main() {
    drive(run)
}
