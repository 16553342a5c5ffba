// A macro in a move closure imports a unit struct over a constant, so the closure captures nothing of a held box.
use explicit_fsm::explicit_fsm;
use support::*;

mod marks {
    #[derive(PartialEq)]
    pub struct Ready;
}

#[allow(nonstandard_style)]
const Ready: marks::Ready = marks::Ready;

macro_rules! import {
    ($keyword:tt) => {
        $keyword marks::*;
    };
}

#[explicit_fsm]
async fn run() {
    let pair = Box::new((marks::Ready, noisy("a")));
    pause("first").await;
    let name = pair.1.name();
    let _check = move || {
        import!(use);
        match pair.0 {
            Ready => {}
        }
    };
    event(name);
    pause("second").await;
}

fn main() {
    drive(run)
}
