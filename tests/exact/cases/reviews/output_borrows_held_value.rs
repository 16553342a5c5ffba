// The output of an await borrows a held value, and the future's destructor panics.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;
struct G<'a>(&'a String);
impl Drop for G<'_> {
    fn drop(&mut self) {
        record(self.0.as_str());
    }
}

#[explicit_fsm]
async fn run() {
    let t = String::from("some text on the heap");
    step("a", G(&t)).await;
}
fn main() {
    drive(run)
}
