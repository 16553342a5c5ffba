// One written step loads a pointer from each of several boxes that a call has taken.
#![allow(unused)]
#![forbid(unsafe_code)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Job(Box<Box<u8>>);
impl Job {
    fn consume(self) {}
}
#[explicit_fsm]
async fn run() {
    let job = Box::new(Box::new(Box::new(Job(Box::new(Box::new(1))))));
    pause("a").await;
    job.consume();
    pause("b").await;
    let _ = job.0;
}
fn main() {
    drive(run);
}
