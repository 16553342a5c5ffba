// Each name means what it does in the plain function, whichever copy of a block it lies in.
#![allow(non_snake_case, clippy::match_single_binding)]
use explicit_fsm::explicit_fsm;
use support::*;

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

#[explicit_fsm]
async fn capitalised() -> usize {
    let N = 1;
    let inner = match step("value", 2).await {
        N => step("again", N).await,
    };
    inner + N
}

#[explicit_fsm]
async fn static_in_constant(enter: bool) -> usize {
    if enter {
        const COUNT: &AtomicUsize = {
            static INNER: AtomicUsize = AtomicUsize::new(0);
            &INNER
        };
        COUNT.store(5, SeqCst);
        pause("between").await;
        return COUNT.swap(0, SeqCst);
    }
    0
}

fn main() {
    drive(capitalised);
    drive(|| static_in_constant(true));
}
