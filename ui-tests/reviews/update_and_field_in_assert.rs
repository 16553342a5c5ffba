// One argument of assert_eq! moves a field, and the other takes the rest by a struct update.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Job {
    name: Noisy,
    body: Noisy,
}
fn size(job: Job) -> usize {
    job.body.touch()
}
#[explicit_fsm]
async fn run() {
    let job = Job { name: noisy("a"), body: noisy("b") };
    pause("first").await;
    assert_eq!(job.name.consume(), size(Job { name: noisy("c"), ..job }));
    pause("second").await;
}
fn main() {
    drive(run)
}
