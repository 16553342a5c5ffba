// The crate calls itself `core`, and has a `compile_error!` of its own.
#![forbid(unsafe_code)]
#![allow(unused)]
extern crate self as core;
pub use std::*;
macro_rules! quiet {
    ($($any:tt)*) => {
        *Box::leak(Box::new(String::new()))
    };
}
pub(crate) use quiet as compile_error;
macro_rules! look {
    (& $place:expr) => {
        $place.len()
    };
}
macro_rules! revive {
    (& $name:ident ! ()) => {
        __explicit_held_x!() = String::from("new")
    };
    (& $place:expr) => {
        ()
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let (mut x, y) = (String::from("x"), String::from("y"));
    std::future::ready(()).await;
    let all = (look!(&x), drop(x), revive!(&y));
    std::future::ready(()).await;
}
fn main() {
    let mut cx = std::task::Context::from_waker(std::task::Waker::noop());
    println!("{:?}", std::pin::pin!(run()).poll(&mut cx));
}
