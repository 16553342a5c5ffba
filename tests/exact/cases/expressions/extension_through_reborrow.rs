// A `let` extends a temporary behind `&*&`, and behind a field of a borrow.
#![allow(clippy::borrow_deref_ref, clippy::deref_addrof, clippy::needless_borrow)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn extended() {
    let _whole = &*&noisy("whole");
    let field = &(&(noisy("field"), 1)).0;
    pause("work").await;
    field.touch();
}

fn main() {
    drive(extended);
}
