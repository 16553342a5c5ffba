// A block without `move` takes, copies and reborrows held values in the input of `join!`.
use explicit_fsm::explicit_fsm;
use support::*;

async fn spend(value: Noisy, count: u8, total: &mut u8) {
    pause("spend").await;
    drop(value);
    *total += count;
}

#[explicit_fsm]
async fn run() -> u8 {
    let (value, count, mut total) = (noisy("value"), 2, 0);
    let (sum, seen) = (std::convert::identity(&mut total), &count);
    event(format_args!("{:?}", &value));
    pause("a").await;
    async { tokio::join!(spend(value, count, sum), pause("other")) }.await;
    total + seen
}

fn main() {
    drive(run);
}
