// A borrow through a temporary outlasts it, and a constant beside an operator stays static.
use explicit_fsm::explicit_fsm;
use support::*;

const ORIGIN: (usize, usize) = (1, 2);

fn leak() -> &'static mut usize {
    Box::leak(Box::new(1))
}

#[explicit_fsm]
async fn run() -> [&'static usize; 2] {
    let lasting = &*leak();
    pause("wait").await;
    let constant = &(u8::MAX as usize + ORIGIN.1);
    [lasting, constant]
}

fn main() {
    drive(run);
}
