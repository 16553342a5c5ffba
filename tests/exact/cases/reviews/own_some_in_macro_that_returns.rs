// In a macro's input nothing confirms `Some`, and after a `return` no later use keeps the value in its slot.
use explicit_fsm::explicit_fsm;
use support::*;
struct Some<'a>(&'a mut Vec<usize>);
impl Drop for Some<'_> {
    fn drop(&mut self) {
        *self.0 = Vec::new();
    }
}
macro_rules! same {
    ($value:expr) => {
        $value
    };
}

#[explicit_fsm]
async fn run() {
    let mut list = vec![7usize; 4];
    let clears = Some(&mut list);
    let first = &clears.0[0];
    pause("a").await;
    same!({
        match clears {
            Some(&mut _) => record("matched"),
        };
        record(*first);
        return;
    });
}
fn main() {
    drive(run)
}
