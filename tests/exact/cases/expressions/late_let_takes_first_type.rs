// A `let` without a value or a type has the type of its first assignment, to which later ones coerce.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
#[allow(clippy::needless_late_init)]
async fn length(given: bool, slice: &[u8]) -> usize {
    let bytes;
    if given {
        pause("given").await;
        bytes = slice;
    } else {
        bytes = &[1, 2];
    }
    pause("wait").await;
    bytes.len()
}

fn main() {
    drive(|| length(true, &[1]));
    drive(|| length(false, &[1]));
}
