// A macro returns the values that cost nothing to make.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! give {
    ($flag:expr, $value:expr) => {
        if $flag {
            return $value;
        }
    };
}
#[explicit_fsm]
async fn run(flag: bool) -> Option<u32> {
    let _held = noisy("held");
    give!(flag, None);
    pause("before").await;
    give!(!flag, Some(0));
    Some(step("end", 1).await)
}
fn main() {
    drive(|| run(true));
    drive(|| run(false));
}
