// An `expr` fragment keeps its grouping next to an await.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! define {
    ($sum:expr) => {
        #[explicit_fsm]
        async fn run() -> u32 {
            let first = $sum * step("two", 2).await;
            step("three", 3).await * $sum + first * $sum
        }
    };
}
define!(1 + 1);
fn main() {
    drive(run);
}
