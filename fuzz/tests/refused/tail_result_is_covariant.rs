//@ edition: 2021
// The same borrow as in `tail_result_outlasts_variable`, in a result that is covariant.
use explicit_fsm::explicit_fsm;
use std::future::{Ready, ready};
use support::*;

struct Guard<'a>(&'a str);
impl Drop for Guard<'_> {
    fn drop(&mut self) {}
}
impl<'a> Guard<'a> {
    fn finish(self) -> Ready<&'a str> {
        ready(self.0)
    }
}
macro_rules! lend {
    ($name:ident . 0) => {
        "static"
    };
    ($value:expr) => {
        $value.as_str()
    };
}

#[explicit_fsm]
async fn run() {
    let text = {
        let pair = (String::from("some text on the heap"),);
        pause("before").await;
        let lent = lend!(pair.0);
        Guard(lent).finish().await
    };
    record(text);
}

fn main() {
    drive(run)
}
