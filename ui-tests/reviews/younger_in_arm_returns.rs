// A macro's temporary borrows a younger temporary, on a path that leaves the statement.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use support::*;
struct Reader<'a, 'b>(&'a Cell<&'b str>);
impl Reader<'_, '_> {
    fn size(&self) -> usize {
        1
    }
}
impl Drop for Reader<'_, '_> {
    fn drop(&mut self) {
        record(format!("{:?}", self.0.get().as_bytes()));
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
fn die() -> ! {
    panic!("die")
}
#[explicit_fsm]
async fn run() {
    let cell = (Cell::new(""),);
    pause("a").await;
    let _all = (
        size!(0, cell.0),
        match (String::from("some text on the heap"), 1) {
            (ref s, 1) => {
                store(&cell.0, s);
                return;
            }
            _ => {}
        },
        pause("b").await,
    );
}
fn main() {
    drive(run)
}
