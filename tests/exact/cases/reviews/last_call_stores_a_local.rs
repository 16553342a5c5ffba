// In the last step, a call may store a borrow of the stack in its receiver.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct B<'a>(Vec<&'a str>);
impl<'a> B<'a> {
    fn add(&mut self, s: &'a str) -> usize {
        self.0.push(s);
        self.0.len()
    }
}
#[explicit_fsm]
async fn run() -> usize {
    let mut b = B(vec![]);
    b.add("q");
    let s = step("a", String::from("x")).await;
    b.add(&s)
}
fn main() {
    drive(run)
}
