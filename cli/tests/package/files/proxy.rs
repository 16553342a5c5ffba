use std::hint::black_box;
use std::time::Duration;
use tokio::sync::Mutex;
use tokio::time::{sleep, timeout};
use tracing::Instrument;

struct Link;

impl Link {
    async fn read_command(&mut self) -> u8 {
        let mut buffer = [0u8; 20480];
        tokio::task::yield_now().await;
        black_box(&mut buffer)[0]
    }
}

async fn serve(mut link: Link, count: &Mutex<u32>) {
    sleep(Duration::ZERO).await;
    tokio::select! {
        _ = timeout(Duration::from_secs(1), link.read_command()) => {
            let mut guard = count.lock().await;
            *guard += 1;
            drop(guard);
            sleep(Duration::ZERO).await;
        }
        _ = sleep(Duration::from_secs(2)) => {}
    }
}

#[tracing::instrument]
async fn traced() {
    let span = tracing::info_span!("step");
    let entered = span.enter();
    black_box(&entered);
    drop(entered);
    let mut link = Link;
    tokio::join!(sleep(Duration::ZERO), link.read_command().instrument(span.clone()));
}

#[async_trait::async_trait]
trait Service {
    async fn call(&self);
}

#[async_trait::async_trait]
impl Service for Link {
    async fn call(&self) {
        let request = [0u8; 300];
        traced().await;
        black_box(&request);
    }
}

#[explicit_fsm::explicit_fsm]
impl Link {
    async fn idle() {}

    async fn lowered(frame: [u8; 500]) -> u8 {
        async { sleep(Duration::ZERO).await }.await;
        Self::idle().await;
        frame[0]
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let task = tokio::spawn(async move {
        serve(Link, &Mutex::new(0)).await;
    });
    Link.call().await;
    Link::lowered([0; 500]).await;
    task.await.unwrap();
}
