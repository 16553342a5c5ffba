//! One future by hand, as a named enum, as a machine of slots and as rustc makes it:
//! `cargo run --example four_ways`.

use explicit_fsm::leaf::{Countdown, pending_times};
use explicit_fsm::{Runs, explicit_fsm, measure};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

async fn rustc(label: String) -> String {
    pending_times(1).await;
    pending_times(2).await;
    label
}

#[explicit_fsm]
async fn slots(label: String) -> String {
    pending_times(1).await;
    pending_times(2).await;
    label
}

#[explicit_fsm(name = Named)]
async fn named(label: String) -> String {
    (pending_times(1) as Countdown).await;
    (pending_times(2) as Countdown).await;
    label
}

enum ByHand {
    Start { label: String },
    First { nap: Countdown, label: String },
    Second { nap: Countdown, label: String },
    Done,
}

impl Future for ByHand {
    type Output = String;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<String> {
        loop {
            if let Self::First { nap, .. } | Self::Second { nap, .. } = &mut *self {
                ready!(Pin::new(nap).poll(cx));
            }
            *self = match std::mem::replace(&mut *self, Self::Done) {
                Self::Start { label } => Self::First { nap: pending_times(1), label },
                Self::First { label, .. } => Self::Second { nap: pending_times(2), label },
                Self::Second { label, .. } => return Poll::Ready(label),
                Self::Done => panic!("polled after completion"),
            };
        }
    }
}

fn main() {
    let label = || "done".to_owned();
    let table = Runs::from_iter([
        ("by hand", measure(ByHand::Start { label: label() })),
        ("named", measure(named(label()))),
        ("slots", measure(slots(label()))),
        ("rustc", measure(rustc(label()))),
    ]);
    println!("{table}");
    for (_, run) in &table.runs {
        assert_eq!((&*run.output, run.polls, run.wakes), ("done", 4, 3));
    }
}
