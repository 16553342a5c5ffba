#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! attempt {
    ($b:block) => {
        (|| $b)()
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() -> Result<Noisy, u8> {
    pause("a").await;
    let ok = attempt!({
        if eval("c", true) {
            return Ok(noisy("inner"));
        }
        Err(1u8)
    })
    .is_ok();
    pause("b").await;
    Err(0)
}
fn main() {
    drive(run)
}
