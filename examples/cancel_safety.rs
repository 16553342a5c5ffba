//! Finds the await at which cancelling loses a message: `cargo run --example cancel_safety`.

use explicit_fsm::{cancel, explicit_fsm, leaf};
use std::collections::VecDeque;

async fn send(sent: &mut Vec<u32>, message: u32) {
    leaf::yield_once().await;
    sent.push(message);
}

#[explicit_fsm]
async fn flush(outbox: &mut VecDeque<u32>, sent: &mut Vec<u32>) {
    while let Some(message) = outbox.pop_front() {
        send(sent, message).await;
    }
}

// A message stays in the outbox until it has been sent.
#[explicit_fsm]
async fn flush_safely(outbox: &mut VecDeque<u32>, sent: &mut Vec<u32>) {
    while let Some(&message) = outbox.front() {
        send(sent, message).await;
        outbox.pop_front();
    }
}

fn main() {
    let failure = cancel::at_each_point(|trial| {
        let (mut outbox, mut sent) = (VecDeque::from([1, 2, 3]), Vec::new());
        trial.run(flush(&mut outbox, &mut sent));
        assert!(outbox.len() + sent.len() == 3, "a message is lost");
    })
    .expect_err("`flush` holds a message across an await");
    println!("flush: {failure}");
    assert_eq!(failure.backtrace.frames[0].state, "Send");

    let points = cancel::at_each_point(|trial| {
        let (mut outbox, mut sent) = (VecDeque::from([1, 2, 3]), Vec::new());
        trial.run(flush_safely(&mut outbox, &mut sent));
        assert!(outbox.len() + sent.len() == 3, "a message is lost");
    })
    .unwrap();
    println!("flush_safely: safe to cancel at all {} suspensions", points.len());
}
