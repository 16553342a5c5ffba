// A pattern with `&` is taken to empty a slot, whose guard then drops what was written over it.
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let found: Result<&u8, String> = Ok(&3);
    record(format!("{found:?}"));
    pause("a").await;
    let Ok(&n) = found else { return };
    let buffer = [8usize; 3];
    pause("b").await;
    record(buffer[0] + n as usize);
}
fn main() {
    drive(run)
}
