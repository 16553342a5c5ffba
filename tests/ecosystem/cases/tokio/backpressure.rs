// A producer waits on a bounded channel, and gets its item back when the consumer leaves.
use explicit_fsm::explicit_fsm;
use support::*;
use tokio::sync::mpsc::{Receiver, Sender, channel, error::SendError};
use tokio::time::{Duration, sleep};

#[explicit_fsm]
async fn produce(queue: Sender<Noisy>) -> Result<(), SendError<Noisy>> {
    for index in 0..9 {
        queue.send(noisy(index)).await?;
        event(format_args!("sent {index}, room for {}", queue.capacity()));
    }
    Ok(())
}

#[explicit_fsm]
async fn consume(mut queue: Receiver<Noisy>, mut wanted: usize) {
    while let Some(item) = queue.recv().await {
        sleep(Duration::from_secs(1)).await;
        wanted -= item.consume();
        if wanted == 0 {
            break;
        }
    }
}

#[tokio::main(flavor = "current_thread", start_paused = true)]
async fn main() {
    for wanted in [3, 20] {
        let (sender, receiver) = channel(2);
        let producer = tokio::spawn(produce(sender));
        consume(receiver, wanted).await;
        record(format_args!("{:?}", producer.await.unwrap().map_err(|error| error.0)));
    }
}
