// What a closure owns drops in the order of its first mention, however it is handed over.
use explicit_fsm::explicit_fsm;
use support::*;

struct Runner;

impl Runner {
    fn run(&self, job: impl FnOnce(), _: usize) {
        job()
    }
}

#[explicit_fsm]
async fn held_and_not() {
    let held = noisy("held");
    held.touch();
    pause("between").await;
    let fresh = noisy("fresh");
    drop(|| {
        drop(held);
        drop(fresh);
    });
}

#[explicit_fsm]
async fn named_in_a_format_string() {
    let (first, second) = (noisy("first"), noisy("second"));
    pause("before").await;
    let job = || {
        drop((first, format!("{second}")));
        drop(second);
    };
    pause("after").await;
    drop(job);
}

#[explicit_fsm]
async fn before_an_argument_that_panics() {
    let (runner, first, second) = (Runner, noisy("first"), noisy("second"));
    runner.run(|| (), 0);
    pause("between").await;
    runner.run(move || event(first.touch() + second.touch()), eval("later", 1));
}

#[explicit_fsm]
async fn formatted_together() {
    let held = noisy("held");
    held.touch();
    pause("between").await;
    let fresh = noisy("fresh");
    drop(async {
        event(format!("{fresh} {held}"));
        drop((fresh, held));
    });
}

#[explicit_fsm]
async fn consumed_by_a_method() {
    let held = noisy("held");
    held.touch();
    pause("between").await;
    let fresh = noisy("fresh");
    drop(|| {
        held.consume();
        drop(fresh);
    });
}

fn main() {
    drive(formatted_together);
    drive(consumed_by_a_method);
    drive(held_and_not);
    drive(named_in_a_format_string);
    drive(before_an_argument_that_panics);
}
