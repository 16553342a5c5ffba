#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! grab {
    (*$h:ident.ptr()) => {
        0
    };
    (&*$h:ident.ptr()) => {
        drop($h.ptr().read())
    };
    ($e:expr) => {
        ()
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let x = noisy("x");
    x.touch();
    pause("a").await;
    {
        use grab as vec;
        vec![&x];
    }
    pause("b").await;
}
fn main() {
    drive(run)
}
