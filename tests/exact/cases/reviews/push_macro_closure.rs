// A closure that a macro makes is pushed to a held vector before an await.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! job {
    ($e:expr) => {
        Box::new(|| $e)
    };
}
#[explicit_fsm]
async fn run() -> usize {
    let text = String::from("hello");
    let mut jobs: Vec<Box<dyn Fn() -> usize>> = Vec::new();
    jobs.push(job!(text.len()));
    pause("a").await;
    jobs[0]() + text.len()
}

fn main() {
    drive(run);
}
