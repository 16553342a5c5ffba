use explicit_fsm::{block_on, explicit_fsm};

#[explicit_fsm(max_size = 128)]
async fn serve(frame: [u8; 3000]) -> u8 {
    std::future::ready(()).await;
    frame[0]
}

fn main() {
    block_on(serve([0; 3000]));
}
