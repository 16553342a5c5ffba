// After a += with an operand of an empty type, a macro assigns to a value that was moved.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
use std::convert::Infallible;
macro_rules! refill { ({ let _ = $x:expr; }) => { $x = noisy("y") }; }
struct Sum;
impl std::ops::AddAssign<Infallible> for Sum { fn add_assign(&mut self, _: Infallible) {} }
#[explicit_fsm]
async fn run() {
    let mut sums = [Sum];
    let none: Option<Infallible> = None;
    'skip: { sums[0] += match none { Some(e) => step("e", e).await, None => break 'skip }; }
    let mut x = noisy("x");
    x.touch();
    pause("a").await;
    drop(x);
    refill!({ let _ = x; });
    pause("b").await;
}
fn main() {
    drive(run)
}
