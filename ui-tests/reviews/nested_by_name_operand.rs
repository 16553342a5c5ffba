// A macro returns, and frees the temporary of a macro in its input before an operand to its left drops.
#![forbid(unsafe_code)]
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use support::*;

struct Reader<'a, 'b>(&'a Cell<&'b str>);
impl Drop for Reader<'_, '_> {
    fn drop(&mut self) {
        record(format!("{:?}", self.0.get().as_bytes()));
    }
}
macro_rules! one { () => { 1 }; }
macro_rules! text { ($n:ident) => { "some text on the heap".repeat($n).as_str() }; }
macro_rules! store_and_return { ($cell:expr, $text:expr) => { (Cell::set($cell, $text), if true { return }) }; }

#[explicit_fsm]
async fn run() {
    let (cell, n) = (Cell::new(""), 1);
    pause("a").await;
    drop((one!(), Reader(&cell), store_and_return!(&cell, text!(n)), pause("b").await));
    record(n);
}

fn main() {
    drive(run)
}
