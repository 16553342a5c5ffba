// A module named alloc has a macro named vec, whose rules differ for a name and an expression.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! other {
    ($name:ident) => {
        1u8
    };
    ($e:expr) => {
        *(8 as *const u8)
    };
}
pub(crate) use other as imported;
mod alloc {
    pub(crate) use super::imported as vec;
}
#[explicit_fsm]
async fn run() -> u8 {
    let text = String::from("text");
    text.len();
    pause("a").await;
    let n = alloc::vec![text];
    pause("b").await;
    n
}

fn main() {
    drive(run);
}
