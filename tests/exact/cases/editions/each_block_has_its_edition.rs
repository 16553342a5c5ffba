// The braces of a block and the keyword of an `if let` decide when temporaries drop, not the function.
use explicit_fsm::explicit_fsm;
use support::*;

function_of_2024! {
    #[explicit_fsm]
    async fn own_inside() -> usize {
        let _local = noisy("local");
        let first = [{ noisy("awaited tail").inspect().await }, noisy("beside").touch()];
        let second = step("operand", { let _inner = noisy("inner"); noisy("tail").touch() }).await;
        let third = if let 0 = noisy("scrutinee").inspect().await { 0 } else { noisy("else").touch() };
        let fourth = step("operand", if let 0 = noisy("plain").touch() { 0 } else { 1 }).await;
        first[0] + second + third + fourth + noisy("last").inspect().await
    }
}

macro_rules! own_outside {
    ($block:expr, $branch:expr) => {
        #[explicit_fsm]
        async fn own_outside() -> usize {
            let _local = noisy("local");
            let sum = $block + noisy("beside").touch() + $branch;
            sum + noisy("last").inspect().await
        }
    };
}

expressions_of_2024!(own_outside);

fn main() {
    drive(own_inside);
    drive(own_outside);
}
