// A macro moves a held value, always or on one path.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! hand_over {
    ($value:expr) => {
        Noisy::close($value)
    };
}

macro_rules! unwrap {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => panic!("{error}"),
        }
    };
}

macro_rules! spend_if {
    ($condition:expr, $value:expr) => {
        if $condition {
            drop($value)
        }
    };
}

#[explicit_fsm]
async fn run(spends: bool) -> usize {
    let (first, second, third) = (noisy("first"), Ok::<_, u8>(noisy("second")), noisy("third"));
    let job = hand_over!(first);
    pause("one").await;
    let second = unwrap!(second);
    spend_if!(spends, third);
    job.await + second.touch()
}

#[explicit_fsm]
async fn debugs(text: String, n: usize) -> usize {
    let (text, doubled) = dbg!(text, n * 2);
    dbg!(step("size", text.len()).await) + doubled + n
}

fn main() {
    drive(|| run(true));
    drive(|| run(false));
    record(explicit_fsm::block_on(debugs("text".into(), 1)));
}
