// A `let` with a type takes a held value apart through a `&mut`.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let mut both = (1u8, 2u8);
    let pair = eval("p", &mut both);
    pause("a").await;
    let (first, _): &(u8, u8) = pair;
    let kept = std::any::type_name_of_val(&first);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}
