#![allow(unused)]
use support::*;
macro_rules! peek {
    ($e:expr) => {
        $e.touch()
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let x = noisy("x");
    let p = x.name();
    pause("a").await;
    {
        use peek as vec;
        vec![x];
    }
    pause("b").await;
    event(p);
}
fn main() {
    drive(run)
}
