//@ edition: 2021
// Cancelling in a condition drops a bound temporary before the variable of the block that it borrows.
use explicit_fsm::explicit_fsm;
use support::*;

struct Guard<'a>(&'a str);
impl Drop for Guard<'_> {
    fn drop(&mut self) {
        dropped(self.0)
    }
}
impl Guard<'_> {
    fn is_longer(self, limit: usize) -> bool {
        self.0.len() > limit
    }
}

#[explicit_fsm]
async fn run() {
    if {
        let text = String::from("some text on the heap");
        Guard(&text).is_longer(step("limit", 1).await)
    } {
        record("longer")
    }
}

fn main() {
    drive(run)
}
