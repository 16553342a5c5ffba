// A macro runs a closure over a held value on another thread.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! elsewhere {
    ($e:expr) => {
        std::thread::scope(|s| s.spawn(|| $e).join().unwrap())
    };
}
#[explicit_fsm]
async fn run() -> usize {
    let text = String::from("hello");
    pause("a").await;
    let length = elsewhere!(text.len());
    pause("b").await;
    length + text.len()
}

fn main() {
    drive(run);
}
