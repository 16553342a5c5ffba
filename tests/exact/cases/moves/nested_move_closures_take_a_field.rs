// A `move` closure takes only the field that a block in it matches on.
use explicit_fsm::explicit_fsm;
use support::*;

struct Config {
    limit: Option<u8>,
    port: u8,
}

#[explicit_fsm]
async fn run() {
    let config = Config { limit: Some(1), port: 2 };
    pause("a").await;
    let report = move || async move {
        if let Some(limit) = config.limit {
            record(format!("{limit}"));
        }
    };
    report().await;
    record(format!("{}", config.port));
}

fn main() {
    drive(run);
}
