// Destructors panic while a machine is cancelled.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Fuse(Noisy);
impl Drop for Fuse {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            panic!("fuse")
        }
    }
}
#[explicit_fsm]
async fn run(c: bool, p: Fuse, q: Noisy) {
    let a = noisy("a");
    let t = (noisy("t0"), Fuse(noisy("t1")), noisy("t2"));
    if c {
        drop(t.0);
    }
    let b = noisy("b");
    let f = Fuse(noisy("f"));
    (noisy("o"), noisy("tmp").inspect().await, step("s", Fuse(noisy("in"))).await);
}
fn main() {
    for c in [false, true] {
        drive(|| run(c, Fuse(noisy("p")), noisy("q")))
    }
}
