// A `let` extends a temporary through any run of `&` and `*`.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let _g = &**&&noisy("g");
    let ref _h = **&&noisy("h");
    pause("a").await;
}

fn main() {
    drive(run);
}
