// A receiver or a capture that is moved ahead of arguments may have no size, or lie behind an `Rc`.
use explicit_fsm::explicit_fsm;
use std::rc::Rc;
use support::*;

macro_rules! id {
    ($e:expr) => {
        $e
    };
}
struct Config {
    limit: Option<usize>,
    name: String,
}
struct Runner;
impl Runner {
    fn run(self, job: impl FnOnce() -> usize, n: usize) -> usize {
        job() + n
    }
}

#[explicit_fsm]
async fn run() {
    let text: Box<str> = "text".into();
    let make = || Rc::new(Config { limit: Some(1), name: String::new() });
    let (first, second, third, runner) = (make(), make(), make(), Runner);
    let _seen = (&first, &second, &third, &runner);
    record((*text).contains(step("a", "x").await));
    record(id!(first.limit.map_or(eval("b", 0), |n| n + 1)));
    record(format!("{}", second.limit.map_or(eval("c", 0), |n| n + 1)));
    record(runner.run(move || third.name.len(), eval("e", 1)));
}
fn main() {
    drive(run)
}
