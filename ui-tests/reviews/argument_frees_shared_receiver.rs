// An argument frees a receiver that rustc has already copied from behind its pointer.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let x = std::rc::Rc::new(7u64);
    record(x.pow(
        step("k", 1).await + {
            drop(x);
            1
        },
    ));
}

fn main() {
    drive(run)
}
