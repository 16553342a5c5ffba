// A `Copy` value is passed by value, and read through an older reference.
use explicit_fsm::explicit_fsm;
use support::*;

#[derive(Clone, Copy)]
struct Big([u64; 4]);
impl Big {
    fn first(self) -> u64 {
        self.0[0]
    }
}
#[explicit_fsm]
async fn run() -> u64 {
    let (a, b) = (Big([1; 4]), Big([2; 4]));
    let views = (&a, &b);
    pause("built").await;
    let moved = a;
    let first = b.first();
    let other = step("other", [9u64; 12]).await;
    pause("end").await;
    views.0.0[1] + views.1.0[2] + moved.0[0] + first + other[0]
}
fn main() {
    drive(run);
}
