// In the input of a macro, a format string names a held value that a closure may take.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! sum {
    ($left:expr, $right:expr) => {
        $right + $left
    };
}

#[explicit_fsm]
async fn run(mut count: usize) -> usize {
    record(&count);
    pause("a").await;
    count += 10;
    sum!(format!("{count}").len(), (|more: usize| more + count)(1))
}

fn main() {
    drive(|| run(1))
}
