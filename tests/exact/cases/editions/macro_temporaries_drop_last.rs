// Where an awaiting macro is cancelled, panics or returns, its temporaries drop after the operands
// to its left, and before edition 2024 also after the variables of a block whose tail it is.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! checked {
    ($value:expr) => {
        match $value {
            0 => return 0,
            length => eval("checked", length),
        }
    };
}

#[explicit_fsm]
async fn at_the_tail(factor: usize, moves: bool) -> usize {
    let first = noisy("first");
    let parts = (noisy("left"), noisy("right"));
    if moves {
        first.consume();
    } else {
        parts.0.consume();
    }
    let last = noisy("last");
    checked!(noisy("temporary").inspect().await * last.touch() * factor)
}

#[explicit_fsm]
async fn after_operands(factor: usize) -> usize {
    let all = (
        noisy("first"),
        step("second", noisy("second")).await,
        checked!(noisy("temporary").inspect().await * factor),
    );
    pause("later").await;
    all.2
}

fn main() {
    for factor in [0, 1] {
        drive(|| at_the_tail(factor, true));
        drive(|| at_the_tail(factor, false));
        drive(|| after_operands(factor));
    }
}
