// A method moves the contents of a boxed field.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run() {
    let s = (Box::new(noisy("a")), noisy("b"), Box::new(Box::new(noisy("c"))));
    pause("p").await;
    s.0.consume();
    pause("q").await;
    (**s.2).close().await;
}
fn main() { drive(run) }
