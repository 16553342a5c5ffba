// Several unknown macros on held values give a place to assign to, a place of no size, and a closure.
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! first {
    (& $pair:expr) => {
        $pair.0
    };
}
macro_rules! text {
    (& $string:expr) => {
        *$string.as_str()
    };
}
macro_rules! bytes {
    (& $string:expr) => {
        $string.as_bytes()[..]
    };
}
macro_rules! adder {
    (& $pair:expr) => {
        |n| n.pow(2) + $pair.0
    };
}
#[explicit_fsm]
async fn run() -> usize {
    let (mut pair, name) = ((1, noisy("a")), String::from("ab"));
    pause("first").await;
    first!(&pair) = 3;
    first!(&pair) += text!(&name).len();
    let sum: usize = [1_usize, 2].into_iter().map(adder!(&pair)).sum();
    if let [a, _] = bytes!(&name) {
        record(a);
    }
    pause("second").await;
    pair.0 + name.len() + sum
}
fn main() {
    drive(run)
}
