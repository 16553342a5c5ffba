// A `let` extends the temporaries in the arguments of `format_args!`.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn extend() {
    let plain = format_args!("{} {name}", noisy("first"), name = &noisy("named"));
    record(plain);
    let _ = format_args!("{}", noisy("unbound"));
    let awaiting = format_args!("{} {}", noisy("left"), step("right", noisy("right")).await);
    record(awaiting);
    pause("wait").await;
}

fn main() {
    drive(extend);
}
