// A held value moves to a blocking thread and comes back.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn compress(mut data: Noisy) -> Result<Noisy, tokio::task::JoinError> {
    let _progress = noisy("progress");
    pause("read").await;
    let data = tokio::task::spawn_blocking(move || {
        data.mark();
        data
    })
    .await?;
    data.inspect().await;
    Ok(data)
}

#[tokio::main(worker_threads = 2)]
async fn main() {
    record(tokio::spawn(compress(noisy("data"))).await.unwrap().unwrap());
}
