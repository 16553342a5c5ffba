#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! m {
    ({ let _ = $x:expr; }) => {
        $x = noisy("y")
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let mut x = (noisy("x"), noisy("z"));
    x.0.touch();
    pause("a").await;
    drop(x.0);
    m!({
        let _ = x.0;
    });
    pause("b").await;
}
fn main() {
    drive(run)
}
