// A macro that awaits forgets a future that borrows a pinned held value.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! leak { ($e:expr, $w:expr) => {{ let mut b = Box::pin($e); let _ = std::future::poll_fn(|c| std::task::Poll::Ready(b.as_mut().poll(c).is_ready())).await; let m = std::mem::ManuallyDrop::new(b); $w; drop(std::mem::ManuallyDrop::into_inner(m)); }} }
#[explicit_fsm]
async fn run() {
    let mut p = std::pin::pin!(pause("in"));
    let n = noisy("n");
    leak!(p.as_mut(), { pause("w").await; drop(n) });
    pause("q").await;
}
fn main() { drive(run) }
