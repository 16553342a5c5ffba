// A name means a function again once its variable is out of scope.
use explicit_fsm::explicit_fsm;
use support::*;

fn size() -> u32 {
    1
}
#[explicit_fsm]
async fn run() -> u32 {
    let inner = {
        let size = || 20;
        pause("inner").await;
        size()
    };
    let total = size() + step("a", inner).await;
    let size = || 300;
    total + size()
}
fn main() {
    drive(run);
}
