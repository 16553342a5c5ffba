//! A method copies a field behind a reference, and its argument frees the owner.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Job {
    cost: u64,
}
fn finish(jobs: Vec<Job>) -> u64 {
    jobs.len() as u64
}
#[explicit_fsm]
async fn run() -> u64 {
    let jobs = vec![Job { cost: 7 }];
    let job = jobs.first().unwrap();
    let n = job.cost.max(finish(jobs));
    pause("a").await;
    n
}
fn main() {
    drive(run);
}
