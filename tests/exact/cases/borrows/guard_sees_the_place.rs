// A guard sees a by-move binding at the scrutinee's address.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> bool {
    let held = Some(noisy("held"));
    let address = held.as_ref().map(|it| std::ptr::from_ref(it).addr());
    pause("built").await;
    match held {
        Some(it) if step("same", Some(std::ptr::from_ref(&it).addr()) == address).await => {
            it.consume() > 0
        }
        _ => false,
    }
}
fn main() {
    drive(run);
}
