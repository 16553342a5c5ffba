// A module of the user's is not taken for the runtime, whatever it and its items are called.
use explicit_fsm::explicit_fsm;
use support::*;

mod my_fsm {
    use support::Noisy;

    pub struct First(pub Noisy, pub Noisy);

    pub fn apply(n: u8) -> u8 {
        n + 1
    }

    pub fn new_unchecked(n: u8) -> u8 {
        n + 2
    }
}

#[explicit_fsm]
async fn run(n: u8) -> u8 {
    let my_fsm::First(a, b) = my_fsm::First(noisy("a"), noisy("b"));
    pause("wait").await;
    a.touch();
    b.touch();
    my_fsm::apply(n) + my_fsm::new_unchecked(n)
}

fn main() {
    drive(|| run(1));
}
