// A macro imports the local macro that stands for a held value, to assign through it after a move.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! keep {
    (& $name:ident ! $key:tt) => {
        mod inner {
            pub(crate) use $name as alias;
        }
        macro_rules! kept { () => { inner::alias! $key }; }
    };
    (& $place:expr) => {
        macro_rules! kept {
            () => {
                $place
            };
        }
    };
}
#[explicit_fsm]
async fn run(c: bool) {
    let mut x = noisy("x");
    pause("before").await;
    {
        keep!(&x);
        drop(x);
        kept!() = noisy("new");
    }
    pause("after").await;
}
fn main() {
    drive(|| run(true));
    drive(|| run(false));
}
