// A macro leaves a temporary that borrows only if it is given no name. A later operand frees what that borrows.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Reader<'a>(&'a [u8]);
impl Reader<'_> {
    fn size(&self) -> usize {
        1
    }
}
impl Drop for Reader<'_> {
    fn drop(&mut self) {
        record(format!("{:?}", self.0));
    }
}
macro_rules! size {
    (0, $name:ident . 0) => {
        1usize
    };
    (0, $value:expr) => {
        Reader($value.as_bytes()).size()
    };
}
#[explicit_fsm]
async fn run() {
    let mut text = (String::from("some text on the heap"),);
    pause("a").await;
    let _all = (size!(0, text.0), pause("b").await, text.0 = String::new());
}
fn main() {
    drive(run)
}
