// `+=` on a type parameter evaluates its left side first, even for an integer.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run<T: std::ops::AddAssign>(mut total: T, more: T) -> T {
    *eval("left", &mut total) += step("right", more).await;
    total
}
fn main() {
    drive(|| run(1, 2));
}
