// An async method of a held value takes a closure that a macro makes, and is awaited in the next statement.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Sink(Noisy);
impl Sink {
    async fn send(&self, make: impl Fn() -> String) -> String {
        pause("ready").await;
        make()
    }
}
macro_rules! message {
    ($($t:tt)*) => { || format!($($t)*) };
}
#[explicit_fsm]
async fn run(peer: String) -> String {
    let sink = Sink(noisy("sink"));
    let send = sink.send(message!("hello {}", peer));
    send.await + &peer
}
fn main() {
    drive(|| run("peer".into()));
}
