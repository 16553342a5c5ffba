//! Finds a future that forgets its waker: `cargo run --example lost_wake_up`.

use explicit_fsm::executor::{Diagnosis, Executor, Problem};
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

#[derive(Default)]
struct Doorbell {
    rung: Cell<bool>,
    waker: Cell<Option<Waker>>,
    keeps_waker: bool,
}

impl Future for &Doorbell {
    type Output = ();

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        if self.rung.get() {
            return Poll::Ready(());
        }
        // The bug is to leave this out.
        if self.keeps_waker {
            self.waker.set(Some(context.waker().clone()));
        }
        Poll::Pending
    }
}

#[explicit_fsm]
async fn wait_for_guest(doorbell: &Doorbell) {
    doorbell.await;
}

#[explicit_fsm]
async fn host(doorbell: &Doorbell) {
    wait_for_guest(doorbell).await;
    println!("Come in!");
}

async fn guest(doorbell: &Doorbell) {
    doorbell.rung.set(true);
    if let Some(waker) = doorbell.waker.take() {
        waker.wake();
    }
}

fn visit(doorbell: &Doorbell) -> Vec<Diagnosis> {
    let executor = Executor::new().on_diagnosis(|diagnosis| println!("{diagnosis}"));
    executor.spawn(host(doorbell));
    executor.spawn_future(guest(doorbell));
    executor.run()
}

fn main() {
    let is_lost = |diagnosis: &Diagnosis| diagnosis.problem == Problem::LostWakeUp;

    println!("With a doorbell that forgets its waker:");
    assert!(visit(&Doorbell::default()).iter().any(is_lost));

    println!("\nWith one that keeps it:");
    assert!(!visit(&Doorbell { keeps_waker: true, ..Doorbell::default() }).iter().any(is_lost));
}
