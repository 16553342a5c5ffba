// Two variables are spelled alike, and differ by hygiene.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! define {
    ($outer:ident) => {
        #[explicit_fsm]
        async fn run($outer: Noisy) -> usize {
            let value = noisy("inner one");
            pause("between").await;
            value.touch() * 100 + $outer.touch()
        }
    };
}
define!(value);
fn main() {
    drive(|| run(noisy("outer")));
}
