// A macro in the input of another may lend a temporary to it, in a statement that awaits.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! text {
    ($($count:tt)*) => {
        "text".repeat($($count)*).as_str()
    };
}

macro_rules! length {
    ($text:expr) => {
        $text.len()
    };
}

#[explicit_fsm]
async fn run(count: usize) -> usize {
    pause("before").await;
    length!(text!(count)) + step("after", count).await
}

fn main() {
    drive(|| run(2))
}
