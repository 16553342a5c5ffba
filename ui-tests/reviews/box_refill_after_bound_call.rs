#![allow(unused)]
use support::*;
struct Job(Noisy);
impl Job {
    fn finish(self, n: u8) -> u8 {
        n
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let mut job = Box::new(Job(noisy("one")));
    job.finish(step("a", 1).await);
    *job = Job(noisy("two"));
    pause("b").await;
    job.0.touch();
}
fn main() {
    drive(run)
}
