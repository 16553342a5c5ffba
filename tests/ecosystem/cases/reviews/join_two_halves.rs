// Two async blocks of join! each move a field of a held value.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Link {
    reader: Noisy,
    writer: Noisy,
}
#[explicit_fsm]
async fn run() {
    let link = Link { reader: noisy("reader"), writer: noisy("writer") };
    pause("connect").await;
    tokio::join!(
        async move { link.reader.close().await },
        async move { link.writer.close().await }
    );
}
fn main() {
    drive(run)
}
