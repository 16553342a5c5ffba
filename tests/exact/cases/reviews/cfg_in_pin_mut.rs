// A return in the input of a macro that pins is configured away.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
mod util {
    macro_rules! pin_each {
        ($x:ident) => {
            let mut $x = ::core::pin::pin!($x);
        };
        (let $x:ident = $e:expr;) => {
            let mut $x = ::core::pin::pin!($e);
        };
    }
    pub(crate) use pin_each as pin;
}
#[explicit_fsm]
async fn run() {
    let mut item = noisy("one");
    item.touch();
    pause("a").await;
    if eval("c", true) {
        drop(item);
        util::pin! { let p = { #[cfg(any())] return; 1 }; };
    }
    pause("b").await;
}
fn main() {
    drive(run)
}
