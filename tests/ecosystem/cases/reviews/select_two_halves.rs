// One branch of select! consumes a field of a held value, and an async block in another moves a second.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Link {
    reader: Noisy,
    writer: Noisy,
}
#[explicit_fsm]
async fn run(link: Link) {
    tokio::select! {
        biased;
        _ = link.reader.close() => record("read"),
        _ = async move { link.writer.close().await } => record("written"),
    }
}
fn main() {
    drive(|| run(Link { reader: noisy("reader"), writer: noisy("writer") }))
}
