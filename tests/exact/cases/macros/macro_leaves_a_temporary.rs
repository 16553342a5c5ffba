// A macro's temporary lives to the end of the statement, over an await.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! size {
    ($name:expr) => {
        noisy($name).touch()
    };
}
#[explicit_fsm]
async fn run() -> usize {
    let total = size!("temporary") + step("more", 1).await;
    total
}
fn main() {
    drive(run);
}
