// A `move` block that copies a field leaves the value where its borrows point.
use explicit_fsm::explicit_fsm;
use support::*;

struct Config {
    port: usize,
    table: [usize; 8],
}

#[explicit_fsm]
async fn serve(config: Config) -> usize {
    let table = &config.table;
    let port = async move { step("port", config.port).await }.await;
    let other = [9; 8];
    pause("later").await;
    table.iter().chain(&other).sum::<usize>() + port
}

#[explicit_fsm]
async fn tests_a_variant(found: Option<Noisy>) -> bool {
    async move {
        pause("inner").await;
        matches!(found, Some(ref inner) if inner.touch() > 0)
    }
    .await
}

#[explicit_fsm]
async fn takes_every_field(pair: (Noisy, Noisy)) -> usize {
    async move {
        let (left, right) = pair;
        left.close().await + right.touch()
    }
    .await
}

fn main() {
    drive(|| serve(Config { port: 7, table: [1; 8] }));
    drive(|| tests_a_variant(Some(noisy("found"))));
    drive(|| takes_every_field((noisy("left"), noisy("right"))));
}
