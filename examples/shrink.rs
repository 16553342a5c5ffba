//! Finds the variable that makes a future large, and keeps it small: `cargo run --example shrink`.

use explicit_fsm::{StateMachine, block_on, explicit_fsm, leaf};

async fn receive(buffer: &mut [u8]) {
    leaf::yield_once().await;
    buffer.fill(1);
}

#[explicit_fsm]
async fn read_frame() -> u8 {
    let mut buffer = [0; 3000];
    receive(&mut buffer).await;
    buffer[0]
}

#[explicit_fsm]
async fn serve(id: u32) -> u32 {
    let kind = read_frame().await;
    id + u32::from(kind)
}

// The buffer is now on the heap, and only while a frame is read.
#[explicit_fsm(max_size = 64)]
async fn serve_small(id: u32) -> u32 {
    let kind = Box::pin(read_frame()).await;
    id + u32::from(kind)
}

fn main() {
    let (before, after) = (serve(7).layout(), serve_small(7).layout());
    println!("{before}\n\nAfter boxing the call:\n\n{}", after.root());

    let culprit = before.culprit.expect("`serve` holds something");
    assert_eq!(culprit.to_string(), "serve > read_frame > buffer: [u8; 3000], 3000 B");
    assert_eq!(block_on(serve_small(7)), block_on(serve(7)));
}
