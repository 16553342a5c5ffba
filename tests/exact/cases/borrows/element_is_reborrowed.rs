// An element that is a `&mut` is reborrowed through `IndexMut`, so its collection stays borrowed.
#![allow(clippy::useless_vec)]
use explicit_fsm::explicit_fsm;
use support::*;

fn replace(target: &mut Noisy, name: &'static str) {
    *target = noisy(name);
}
async fn name() -> &'static str {
    pause("name").await;
    "new"
}

#[explicit_fsm]
async fn run() {
    let (mut a, mut b) = (noisy("a"), noisy("b"));
    let mut flat = vec![&mut a];
    replace(flat[0], name().await);
    let mut nested = [vec![&mut b]];
    let element: &mut Noisy = nested[0][0];
    pause("a").await;
    replace(element, "last");
}

fn main() {
    drive(run);
}
