//@ edition: 2021
// An argument that awaits frees what a consumed temporary borrows, and returns before the call.
use explicit_fsm::explicit_fsm;
use support::*;

struct Guard<'a>(&'a str);
impl Drop for Guard<'_> {
    fn drop(&mut self) {
        dropped(self.0)
    }
}
impl Guard<'_> {
    fn finish(self, _: u8) {}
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
    let pair = (String::from("some text on the heap"),);
    pause("before").await;
    let lent = lend!(pair.0);
    Guard(lent).finish({
        drop(pair);
        pause("freed").await;
        return;
    })
}

fn main() {
    drive(run)
}
