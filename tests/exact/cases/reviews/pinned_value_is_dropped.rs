// A pinned future is dropped, though a variable that a pattern assigned has a destructor that panics.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Fuse;
impl Drop for Fuse {
    fn drop(&mut self) {
        event("fuse")
    }
}
struct wrap(Fuse);
#[explicit_fsm]
async fn run() {
    let mut p = std::pin::pin!(pause("pinned"));
    std::future::poll_fn(|cx| {
        let _ = p.as_mut().poll(cx);
        std::task::Poll::Ready(())
    })
    .await;
    let mut a;
    wrap(a) = wrap(Fuse);
    pause("b").await;
}
fn main() {
    drive(run)
}
