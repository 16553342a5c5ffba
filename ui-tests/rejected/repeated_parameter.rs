// Two parameters bind one name.
use explicit_fsm::explicit_fsm;

#[explicit_fsm]
async fn add(left: u8, (left, right): (u8, u8)) -> u8 {
    left + right
}

fn main() {}
