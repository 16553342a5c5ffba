// A temporary keeps format_args of a held number, and drops after the let has filled its slot.
#![allow(unused)]
use explicit_fsm::explicit_fsm; use support::*;
struct Guard<'a>(std::fmt::Arguments<'a>);
impl Guard<'_> { fn make(&self) -> [usize; 32] { [8; 32] } }
impl Drop for Guard<'_> { fn drop(&mut self) { record(self.0) } }
#[explicit_fsm]
async fn run() {
    let n = eval("n", 7usize);
    event(n == 1);
    pause("a").await;
    let x = Guard(format_args!("{}", n)).make();
    pause("b").await;
    event(x[0]);
}
fn main() { drive(run) }
