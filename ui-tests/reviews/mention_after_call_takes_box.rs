// rustc moves only the contents of the box, and a debug build loads the inner pointer from it.
#![forbid(unsafe_code)]
struct Job(Box<Box<u8>>);
impl Job {
    fn consume(self) {}
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let job = Box::new(Job(Box::new(Box::new(1))));
    std::future::ready(()).await;
    job.consume();
    std::future::ready(()).await;
    let _ = **job.0;
}
fn main() {
    let mut cx = std::task::Context::from_waker(std::task::Waker::noop());
    println!("{:?}", std::pin::pin!(run()).poll(&mut cx));
}
