// A macro spells the name of the local macro that stands for a held value, and assigns after a move.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
mod m {
    macro_rules! dummy {
        () => {
            *Box::leak(Box::new(noisy("z")))
        };
    }
    pub(crate) use dummy as __explicit_held_x;
}
use m::*;
macro_rules! now {
    () => {
        __explicit_held_x!() = noisy("new")
    };
}
macro_rules! look {
    ($e:expr) => {
        $e.touch()
    };
}
#[explicit_fsm]
async fn run(c: bool) {
    let mut x = noisy("x");
    pause("before").await;
    {
        let n = look!(x);
        drop(x);
        now!();
    }
    pause("after").await;
}
fn main() {
    drive(|| run(true));
    drive(|| run(false));
}
