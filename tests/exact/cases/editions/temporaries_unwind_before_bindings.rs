// If a temporary of a `let` panics in its destructor, the others drop before the new variables.
use explicit_fsm::explicit_fsm;
use support::*;

fn pair(name: &str) -> (Noisy, Noisy) {
    (noisy(format_args!("{name}0")), noisy(format_args!("{name}1")))
}

async fn lend(value: &Noisy) -> Noisy {
    step("lend", noisy(format_args!("from {value}"))).await
}

trait Split {
    fn split(&self) -> (Noisy, Noisy);
}

impl Split for Noisy {
    fn split(&self) -> (Noisy, Noisy) {
        pair("part")
    }
}

#[explicit_fsm]
async fn one_name() {
    let _last: Noisy = (pair("early").0, step("late", noisy("late")).await).1;
}

#[explicit_fsm]
async fn held() {
    let parts = lend(&noisy("lent")).await.split();
    pause("later").await;
    parts.0.touch();
}

#[explicit_fsm]
async fn whole_pattern() {
    let (_left, _right) = lend(&noisy("lent")).await.split();
}

#[explicit_fsm]
async fn partial_pattern() {
    let (_left, _) = (lend(&noisy("lent")).await, noisy("left over"));
}

#[explicit_fsm]
async fn pattern_on_a_place() {
    let (_left, _) = (lend(&noisy("lent")).await.split(), noisy("left over")).0;
}

#[explicit_fsm]
async fn refutable(found: bool) {
    let Some(_parts) = found.then_some(lend(&noisy("lent")).await.split()) else {
        return event("none");
    };
}

#[explicit_fsm]
async fn extended() {
    let (ref _kept, _moved) = noisy("lent").split();
    pause("later").await;
}

fn main() {
    drive(extended);
    drive(one_name);
    drive(held);
    drive(whole_pattern);
    drive(partial_pattern);
    drive(pattern_on_a_place);
    drive(|| refutable(true));
    drive(|| refutable(false));
}
