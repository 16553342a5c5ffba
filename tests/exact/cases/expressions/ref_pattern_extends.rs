// A `ref` pattern extends the temporary that it binds.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> usize {
    let ref whole = noisy("whole");
    let (ref part, moved, _) = (noisy("part"), noisy("moved"), noisy("rest"));
    let element = &[noisy("zero"), noisy("one")][1];
    let cast = &noisy("cast") as &dyn std::fmt::Debug;
    whole.stay();
    pause("between").await;
    event(format!("{cast:?}"));
    whole.touch() + part.touch() + moved.touch() + element.touch()
}
fn main() {
    drive(run);
}
