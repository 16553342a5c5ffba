// A destructuring assignment to held values lies in the input of a macro.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let (mut a, mut b) = (1, 2);
    pause("before").await;
    record(format!("{}", {
        (a, b) = (b, a);
        a
    }));
    pause("after").await;
    record(b);
}

fn main() {
    drive(run)
}
