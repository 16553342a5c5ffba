// Code after a block that always leaves may use the variable that the block was to fill.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
#[allow(unreachable_code, unused_variables, clippy::diverging_sub_expression, clippy::let_and_return)]
async fn leaves() -> Noisy {
    let never: Noisy = {
        pause("wait").await;
        return noisy("early");
    };
    never
}

fn main() {
    drive(leaves);
}
