#![allow(unused, nonstandard_style)]
use support::*;
struct Job(Noisy);
impl Job {
    async fn finish(self, n: u8) -> u8 {
        pause("in").await;
        n
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let mut job = Box::new(Job(noisy("one")));
    job.finish(1).await;
    *job = Job(noisy("two"));
}
fn main() {
    drive(run)
}
