// A `move` closure drops what it has taken in the order in which the logging macro uses it.
use explicit_fsm::explicit_fsm;
use support::*;

struct Job {
    name: Noisy,
    size: u8,
}

#[explicit_fsm]
async fn run() -> u8 {
    let (job, other, last) = (Job { name: noisy("name"), size: 3 }, noisy("other"), noisy("last"));
    event(format_args!("{:?} {:?}", &other, &last));
    pause("a").await;
    let report = move || {
        tracing::event!(tracing::Level::INFO, "{:?}", last);
        tracing::info!(name = ?job.name, "{:?}", other);
    };
    pause("b").await;
    report();
    drop(report);
    job.size
}

fn main() {
    drive(run);
}
