// After a macro, a bound call stores a borrow of a later temporary in a temporary with a destructor.
#![forbid(unsafe_code)]
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Keeper<'a>(&'a str);
impl<'a> Keeper<'a> {
    fn set(&mut self, _: (), text: &'a str) {
        self.0 = text
    }
}
impl Drop for Keeper<'_> {
    fn drop(&mut self) {
        record(format!("{:?}", self.0.as_bytes()));
    }
}
struct Idle;
impl Idle {
    fn set(&self, _: (), _: &str) {}
}
macro_rules! choose {
    (0, $name:ident . 0) => {
        Idle
    };
    (0, $value:expr) => {
        Keeper("")
    };
}

#[explicit_fsm]
async fn run() {
    let n = (1,);
    pause("a").await;
    let _done =
        choose!(0, n.0).set(pause("b").await, String::from("some text on the heap").as_str());
}
fn main() {
    drive(run)
}
