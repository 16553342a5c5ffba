// A `&mut` is reborrowed, and used again on the next pass.
use explicit_fsm::explicit_fsm;
use support::*;

fn mark(value: &mut Noisy) {
    value.mark()
}
#[explicit_fsm]
async fn run() -> Noisy {
    let mut value = noisy("value");
    let lent = &mut value;
    for _ in 0..2 {
        mark(lent);
        pause("pass").await;
        let again: &mut Noisy = lent;
        again.mark();
    }
    value
}
fn main() {
    drive(run);
}
