// A macro gives a borrowing guard for an expression, which is never named again, and its target is dropped first.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Reader<'a>(&'a str);
impl Reader<'_> {
    fn size(&self) -> usize {
        0
    }
}
impl Drop for Reader<'_> {
    fn drop(&mut self) {
        record(format!("{:?}", self.0.as_bytes()))
    }
}
macro_rules! watch {
    ($x:ident . as_str()) => {
        0u8
    };
    ($e:expr) => {
        Reader($e)
    };
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let _guard = watch!(text.as_str());
    pause("a").await;
    drop(text);
    pause("b").await;
}
fn main() {
    drive(run)
}
