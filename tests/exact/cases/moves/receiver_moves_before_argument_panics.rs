// A receiver is moved before its arguments are evaluated.
use explicit_fsm::explicit_fsm;
use support::*;

trait Spend {
    fn spend(self, _: u32)
    where
        Self: Sized,
    {
    }
}
impl Spend for Noisy {}
#[explicit_fsm]
async fn run() {
    let (first, _second) = (noisy("first"), noisy("second"));
    pause("built").await;
    first.spend(eval("argument", 1));
    pause("end").await;
}
fn main() {
    drive(run);
}
