// A cursor is moved on by a call with a closure, in a loop.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Node(Option<Box<Node>>);
impl Node {
    fn next(&mut self, f: impl Fn() -> bool) -> &mut Node {
        if f() && self.0.is_some() { self.0.as_mut().unwrap() } else { self }
    }
}
#[explicit_fsm]
async fn run() -> bool {
    let mut n = Node(None);
    let mut c = n.next(|| true);
    c.next(|| false);
    pause("a").await;
    for _ in 0..2 {
        c = c.next(|| true);
    }
    pause("b").await;
    c.0.is_some()
}
fn main() {
    drive(run)
}
