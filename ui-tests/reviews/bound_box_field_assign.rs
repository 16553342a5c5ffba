#![allow(unused, nonstandard_style)]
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
    for _ in 0..2 {
        job.finish(step("a", 1).await);
        *job = Job(noisy("two"));
    }
}
fn main() {
    drive(run)
}
