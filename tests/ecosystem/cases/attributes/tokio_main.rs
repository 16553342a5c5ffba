// The attribute stands above `#[tokio::main]`.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
#[tokio::main(flavor = "current_thread")]
async fn above() {
    let held = noisy("above");
    record(tokio::spawn(step("spawned", 1)).await.unwrap() + held.inspect().await);
}

struct App(Noisy);

impl App {
    #[explicit_fsm(max_size = 1024)]
    #[tokio::main(flavor = "current_thread")]
    async fn run<T: Into<usize>>(&self, mut lent: Noisy, (n, _): (T, Noisy), moved: Noisy) -> Option<usize> {
        lent.mark();
        let sum = self.0.inspect().await + moved.close().await;
        sum.checked_add(step("some", Some(n)).await?.into())
    }
}

fn main() {
    above();
    record(App(noisy("app")).run(noisy("lent"), (1u8, noisy("unnamed")), noisy("moved")).unwrap());
}
