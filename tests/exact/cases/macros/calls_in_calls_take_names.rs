// A call in the input of another is given a held value, and each takes names that a macro may have bound.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! same {
    ($value:expr) => {
        $value
    };
}
fn add(a: u8, b: u8) -> u8 {
    a + b
}

#[explicit_fsm]
async fn run() -> u8 {
    let (pair, mut total) = ((1_u8, 2_u8), 0);
    pause("a").await;
    assert_eq!(
        (0..2)
            .map(move |index| {
                println!("{}", pair.0);
                index
            })
            .count(),
        2
    );
    let step = 3;
    same!(total = add(step, same!({ total = add(step, 1); vec![total][0] })));
    pause("b").await;
    total
}

fn main() {
    drive(run);
}
