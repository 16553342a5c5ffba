// `select!`, `pin!`, `stream!` and `ensure!` take held values, also inside an async block.
use explicit_fsm::explicit_fsm;
use support::*;

use futures::StreamExt;
use std::pin::Pin;
use std::task::{Context, Poll};

#[derive(Clone, Copy)]
struct Ticks(u32);

impl Future for Ticks {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
        event(self.0);
        self.0 += 1;
        Poll::Ready(())
    }
}

#[explicit_fsm]
async fn copies(wait: Ticks) -> u32 {
    for _ in 0..2 {
        tokio::select! { _ = wait => {} }
    }
    wait.0
}

#[explicit_fsm]
async fn in_blocks(item: Noisy, ok: bool, error: std::io::Error) -> anyhow::Result<usize> {
    let raced = async { pause("raced").await };
    let pinned = async { pause("pinned").await };
    let items = Box::pin(async_stream::stream! { yield item.inspect().await; });
    pause("check").await;
    anyhow::ensure!(ok, error);
    async { tokio::select! { _ = raced => event("won") } }.await;
    async {
        tokio::pin!(pinned);
        (&mut pinned).await
    }
    .await;
    event(error.kind());
    Ok(items.count().await)
}

fn main() {
    drive(|| copies(Ticks(0)));
    for ok in [true, false] {
        let error = || std::io::Error::other("error");
        drive(|| async { in_blocks(noisy("item"), ok, error()).await.map_err(|e| e.to_string()) });
    }
}
