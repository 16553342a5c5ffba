use explicit_fsm::{block_on, explicit_fsm};

const BUDGET: usize = 100;

#[explicit_fsm(max_size = 3002)]
async fn exactly(frame: [u8; 3000]) -> u8 {
    std::future::ready(()).await;
    frame[0]
}

#[explicit_fsm(opaque, max_size = BUDGET + 28)]
async fn lend<T: Clone>(value: T) -> T {
    let borrowed = &value;
    std::future::ready(()).await;
    borrowed.clone()
}

fn main() {
    assert_eq!(size_of_val(&exactly([1; 3000])), 3002);
    assert_eq!(block_on(lend(&String::from("small"))), "small");
}
