// A condition drops its own operands and its temporaries in the reverse order of their creation.
use explicit_fsm::explicit_fsm;
use support::*;

fn check(_: Noisy, _: &Noisy, n: usize) -> bool {
    n > 0
}

trait Check {
    fn check(&self, _: Noisy, _: &Noisy, n: usize) -> bool {
        n > 0
    }
}

impl Check for Noisy {}

#[explicit_fsm]
async fn branches() {
    if check(noisy("a"), &noisy("b"), step("if", 1).await) {
        event("then");
    }
    while check(noisy("c"), &noisy("d"), step("while", 0).await) {
        event("again");
    }
    match eval("scrutinee", 1) {
        1 if check(noisy("e"), &noisy("f"), step("guard", 1).await) => event("arm"),
        _ => {}
    }
}

#[explicit_fsm]
async fn lazy_operators() -> [bool; 2] {
    let both = eval("left", true) && check(noisy("a"), &noisy("b"), step("right", 1).await);
    let either = step("left", false).await || check(noisy("c"), &noisy("d"), eval("right", 1));
    [both, either]
}

#[explicit_fsm]
async fn last_call_on_a_held_value() {
    let (first, second) = (noisy("first"), noisy("second"));
    first.touch();
    second.touch();
    pause("between").await;
    if first.check(noisy("a"), &noisy("b"), eval("condition", 1)) {
        event("then");
    }
    let passed = { second.check(noisy("c"), &noisy("d"), eval("tail", 1)) };
    event(step("later", passed).await);
}

fn main() {
    drive(branches);
    drive(lazy_operators);
    drive(last_call_on_a_held_value);
}
