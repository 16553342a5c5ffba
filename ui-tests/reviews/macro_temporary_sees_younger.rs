// The same temporary shares a cell with one that is made after it.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

use std::cell::Cell;
struct Reader<'a, 'b>(&'a Cell<&'b str>);
impl Reader<'_, '_> {
    fn size(&self) -> usize {
        1
    }
}
impl Drop for Reader<'_, '_> {
    fn drop(&mut self) {
        record(self.0.get());
    }
}
macro_rules! size {
    (0, $name:ident . 0) => {
        1usize
    };
    (0, $value:expr) => {
        Reader(&$value).size()
    };
}
fn store<'b>(cell: &Cell<&'b str>, text: &'b str) {
    cell.set(text)
}
#[explicit_fsm]
async fn run() {
    let cell = (Cell::new(""),);
    pause("a").await;
    let _all = (
        size!(0, cell.0),
        store(&cell.0, &String::from("some text on the heap")),
        pause("b").await,
    );
}
fn main() {
    drive(run)
}
