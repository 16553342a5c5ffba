// The place that a macro changes would become a copy, in a block with what its index needs.
use explicit_fsm::explicit_fsm;
use support::*;

#[derive(Clone, Copy)]
struct Count(usize);

impl Count {
    fn bump(&mut self) {
        self.0 += 1;
    }
}

macro_rules! bump {
    ($count:expr) => {
        $count.bump()
    };
}

macro_rules! half {
    ($number:expr) => {
        $number / 2
    };
}

#[explicit_fsm]
async fn run() {
    let (key, mut pair) = (noisy("key"), ([Count(0)], noisy("other")));
    drop(pair.1);
    pause("before").await;
    bump!(pair.0[half!(key.touch()) % 1]);
    pause("after").await;
    record(pair.0[0].0);
}

fn main() {
    drive(run)
}
