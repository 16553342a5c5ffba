//@ edition: 2021
// A closure keeps what a consumed temporary borrows, past the end of the block.
use explicit_fsm::explicit_fsm;
use support::*;

struct Guard<'a>(&'a str);
impl Drop for Guard<'_> {
    fn drop(&mut self) {
        dropped(self.0)
    }
}
impl<'a> Guard<'a> {
    async fn with(self, f: impl FnOnce(&'a str)) {
        f(self.0)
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
    let mut kept = "";
    {
        let pair = (String::from("some text on the heap"),);
        pause("before").await;
        let lent = lend!(pair.0);
        Guard(lent).with(|text| kept = text).await
    };
    record(kept);
}

fn main() {
    drive(run)
}
