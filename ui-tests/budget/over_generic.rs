use explicit_fsm::{block_on, explicit_fsm};

#[explicit_fsm(max_size = 128)]
async fn relay<T: Default>() -> T {
    std::future::ready(T::default()).await
}

fn main() {
    block_on(relay::<u8>());
    block_on(relay::<[[u8; 32]; 4]>());
}
