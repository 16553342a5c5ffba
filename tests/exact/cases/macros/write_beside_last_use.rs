// What `write!` writes to has its last use in another argument, or later in an enclosing macro.
use explicit_fsm::explicit_fsm;
use std::fmt::Write;
use support::*;

macro_rules! timed {
    ($work:expr) => {
        eval("timed", $work)
    };
}

#[explicit_fsm]
async fn run() {
    let (mut first, mut second) = (String::from("first"), String::from("second"));
    record(first.len() + second.len());
    pause("before").await;
    write!(first, "{}", first.len()).unwrap();
    record(timed!({
        write!(second, "more").unwrap();
        second
    }));
    pause("after").await;
}

fn main() {
    drive(run)
}
