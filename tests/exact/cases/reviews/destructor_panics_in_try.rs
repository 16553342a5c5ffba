// Destructors panic while `?` leaves a tuple half made.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run(c: bool) -> Result<Noisy, Noisy> {
    let a = noisy("a");
    let t = (
        noisy("o"),
        step("s", if c { Err(noisy("e")) } else { Ok(noisy("k")) }).await?,
        noisy("t").touch(),
    );
    Ok(step("z", noisy("z")).await)
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}
