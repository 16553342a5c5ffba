// Two async blocks in a tuple each move a field of a held value.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Link {
    reader: Noisy,
    writer: Noisy,
    rest: Noisy,
}
#[explicit_fsm]
async fn run() {
    let link = Link { reader: noisy("reader"), writer: noisy("writer"), rest: noisy("rest") };
    pause("first").await;
    let (a, b) =
        (async move { link.reader.close().await }, async move { link.writer.close().await });
    a.await;
    b.await;
}
fn main() {
    drive(run)
}
