// A guard sees what a pattern would move where it lies, so the value must stay there.
use explicit_fsm::explicit_fsm;
use support::*;

fn anchors(value: &Noisy) -> bool {
    value.stay();
    false
}

#[explicit_fsm]
async fn rejected() {
    let found = Some(noisy("found"));
    match found {
        Some(inner) if anchors(&inner) => return,
        _ => {}
    }
    pause("work").await;
    found.as_ref().map(Noisy::touch);
}

fn main() {
    drive(rejected);
}
