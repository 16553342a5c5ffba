// A long condition is quoted with the line breaks that `assert!` gives it.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(first_long_name_of_a_value: u32, second_long_name_of_a_value: u32) {
    assert!(
        u32::max(step("first", first_long_name_of_a_value).await, second_long_name_of_a_value + 1)
            == first_long_name_of_a_value + second_long_name_of_a_value
    );
}
fn main() {
    drive(|| run(5, 5));
}
