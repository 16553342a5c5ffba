#![allow(unused)]
use support::*;
macro_rules! get {
    ($x:ident . 0) => {
        0u8
    };
    ($e:expr) => {
        *$e
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() -> u8 {
    let word = stringify!(unsafe);
    let x = ({
        let b = Box::new(7u8);
        &raw const *b
    },);
    pause("a").await;
    let n = get!(x.0);
    pause("b").await;
    let _ = &x;
    n
}
fn main() {
    drive(run)
}
