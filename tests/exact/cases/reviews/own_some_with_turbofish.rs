// `Some::<_>` is taken for the prelude's, so a value with a destructor drops at the `match` while it is borrowed.
use explicit_fsm::explicit_fsm;
use support::*;
struct Some<'a, T>(&'a mut Vec<T>);
impl<T> Drop for Some<'_, T> {
    fn drop(&mut self) {
        *self.0 = Vec::new();
    }
}

#[explicit_fsm]
async fn run() {
    let mut list = vec![7usize; 4];
    let clears = Some(&mut list);
    let first = &clears.0[0];
    pause("a").await;
    match clears {
        Some::<_>(&mut _) => record("matched"),
    }
    record(*first);
}
fn main() {
    drive(run)
}
