// An unnamed `MutexGuard` in a scrutinee is held across an await.
use explicit_fsm::explicit_fsm;
use std::sync::Mutex;
use support::*;

#[explicit_fsm]
async fn next(queue: &Mutex<Vec<u32>>) {
    if let Some(job) = queue.lock().unwrap().pop() {
        step("run", job).await;
    }
}

fn main() {
    let queue = Mutex::new(vec![1]);
    drive(|| require_send(next(&queue)));
}
