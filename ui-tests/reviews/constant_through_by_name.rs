// A borrowed array that names a static passes through a macro that takes another value by name.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

static LIMIT: u64 = 7;
macro_rules! second {
    ($name:ident, $e:expr) => {{
        $name.touch();
        $e
    }};
}
#[explicit_fsm]
async fn run() -> u64 {
    let log = noisy("log");
    let limits = &[LIMIT, LIMIT];
    let current = second!(log, std::convert::identity(limits));
    pause("a").await;
    current[1]
}

fn main() {
    drive(run);
}
