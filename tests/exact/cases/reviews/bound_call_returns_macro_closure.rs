// A call whose receiver is bound before an await returns a closure that borrows a held value.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, _: (), value: T) -> T {
        value
    }
}
macro_rules! lazy {
    ($e:expr) => {
        || $e
    };
}
#[explicit_fsm]
async fn run() -> usize {
    let text = String::from("hello");
    let picker = Picker(noisy("p"));
    let f = picker.pick(pause("x").await, lazy!(text.len()));
    pause("a").await;
    f() + text.len()
}
fn main() {
    drive(run)
}
