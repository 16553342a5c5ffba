// The attribute stands above `#[tokio::test]`. Both copies of the test are run.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn double(number: u32) -> u32 {
    tokio::task::yield_now().await;
    number * 2
}

#[explicit_fsm]
#[tokio::test]
async fn above() {
    assert_eq!(tokio::spawn(double(2)).await.unwrap(), 4);
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    record(double(4).await);
}
