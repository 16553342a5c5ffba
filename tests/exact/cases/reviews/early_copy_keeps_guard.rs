// The unused early copy of the right side of `+=` keeps its guard, and its slot is written again.
use explicit_fsm::explicit_fsm;
use support::*;
struct Sum(usize);
impl std::ops::AddAssign<String> for Sum {
    fn add_assign(&mut self, text: String) {
        self.0 += text.len()
    }
}

#[explicit_fsm]
async fn run() {
    let mut sums = [Sum(0)];
    sums[loop {
        if step("a", true).await {
            break 0;
        }
    }] += String::from("x");
    let later = [8usize; 16];
    pause("b").await;
    record(later[0]);
}
fn main() {
    drive(run)
}
