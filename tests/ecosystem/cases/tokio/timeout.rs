// `timeout` cancels a machine at each of its await points in turn.
use explicit_fsm::explicit_fsm;
use support::*;
use tokio::time::{Duration, sleep, timeout};

#[explicit_fsm]
async fn upload(file: &Noisy) -> usize {
    let _connection = noisy("connection");
    sleep(Duration::from_secs(2)).await;
    let _stream = noisy("stream");
    sleep(Duration::from_secs(2)).await;
    file.touch()
}

#[explicit_fsm]
async fn patiently(seconds: u64) -> Option<usize> {
    let file = noisy("file");
    timeout(Duration::from_secs(seconds), upload(&file)).await.ok()
}

#[tokio::main(flavor = "current_thread", start_paused = true)]
async fn main() {
    for seconds in [1, 3, 5] {
        record(format_args!("{:?}", patiently(seconds).await));
    }
}
