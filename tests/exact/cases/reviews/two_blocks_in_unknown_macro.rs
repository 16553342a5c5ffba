// Two async blocks in one macro call each move a field of a held value.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! both {
    ($a:expr, $b:expr) => {
        ($a, $b)
    };
}
struct Link {
    reader: Noisy,
    writer: Noisy,
}
#[explicit_fsm]
async fn run() {
    let link = Link { reader: noisy("reader"), writer: noisy("writer") };
    pause("first").await;
    let (a, b) =
        both!(async move { link.reader.close().await }, async move { link.writer.close().await });
    a.await;
    b.await;
}
fn main() {
    drive(run)
}
