// An instrumented function and a trait method move fields of a parameter into two blocks.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Link {
    reader: Noisy,
    writer: Noisy,
    rest: Noisy,
}
#[tracing::instrument(skip_all)]
#[explicit_fsm]
async fn serve(link: Link) {
    link.reader.close().await;
    let later = async move { link.writer.close().await };
    pause("mid").await;
    later.await;
}
#[async_trait::async_trait]
trait Run {
    async fn go(&self, link: Link);
}
#[async_trait::async_trait]
impl Run for () {
    #[explicit_fsm]
    async fn go(&self, link: Link) {
        let Link { rest, .. } = link;
        link.reader.close().await;
        pause("mid").await;
    }
}
fn link() -> Link {
    Link { reader: noisy("reader"), writer: noisy("writer"), rest: noisy("rest") }
}
fn main() {
    drive(|| serve(link()));
    drive(|| ().go(link()))
}
