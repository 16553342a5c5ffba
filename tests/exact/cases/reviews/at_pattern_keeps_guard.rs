// A pattern that binds below an `@` copies, and is taken to empty a slot.
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let found: Result<(u8, u8), String> = Ok((1, 2));
    record(format!("{found:?}"));
    pause("a").await;
    let Ok(all @ (n, _)) = found else { return };
    let buffer = [8usize; 3];
    pause("b").await;
    record(buffer[0] + (n + all.1) as usize);
}
fn main() {
    drive(run)
}
