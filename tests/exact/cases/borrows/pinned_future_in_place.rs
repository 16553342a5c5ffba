// A future is pinned where it stands, polled over awaits, and dropped there.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let mut work = pause("work");
    let mut work = unsafe { std::pin::Pin::new_unchecked(&mut work) };
    std::future::poll_fn(|cx| {
        let _ = work.as_mut().poll(cx);
        std::task::Poll::Ready(())
    })
    .await;
    pause("other").await;
    work.set(pause("replacement"));
    work.await;
}
fn main() {
    drive(run);
}
