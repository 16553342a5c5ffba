// Two labels are spelled alike, and differ by hygiene.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! define { ($outer:lifetime) => {
    #[explicit_fsm]
    async fn run() {
        $outer: for _ in 0..2 {
            'again: for _ in 0..2 { pause("inner").await; if eval("stay", true) { break $outer; } continue 'again; }
            event("after inner");
        }
    }
}; }
define!('again);
fn main() {
    drive(run);
}
