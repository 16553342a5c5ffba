//@ edition: 2021
// Only in the machine does the result of a call that consumes a temporary borrow the block's variable.
use explicit_fsm::explicit_fsm;
use support::*;

struct Guard<'a>(&'a str);
impl Drop for Guard<'_> {
    fn drop(&mut self) {}
}
impl<'a> Guard<'a> {
    async fn finish(self) -> &'a str {
        self.0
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
