// `tokio::pin!` stands in the input of other macros.
use explicit_fsm::explicit_fsm;
use futures::StreamExt;
use support::*;
use tokio::pin;
#[explicit_fsm]
async fn run() -> Vec<usize> {
    let (held, late) = (noisy("held"), step("late", 2));
    pause("first").await;
    tokio::select! {
        biased;
        _ = async {
            let early = pause("early");
            tokio::pin!(early);
            early.await
        } => record("won"),
        _ = pause("other") => record("lost"),
    }
    tokio::join!(async {
        let inspection = held.inspect();
        pin!(inspection);
        inspection.await
    });
    let stream = async_stream::stream! {
        futures::pin_mut!(late);
        yield late.await;
    };
    stream.collect().await
}
fn main() {
    drive(run)
}
