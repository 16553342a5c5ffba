//! What `name = ..` refuses by itself.
#![allow(warnings)]

use explicit_fsm::explicit_fsm;
use std::future::{Ready, ready};

async fn roll() -> u32 {
    4
}

#[explicit_fsm(name = UntypedFuture)]
async fn untyped_future() -> u32 {
    roll().await
}

#[explicit_fsm(name = UntypedValue)]
async fn untyped_value(nap: Ready<()>) -> usize {
    let label = String::new();
    nap.await;
    label.len()
}

#[explicit_fsm(name = UntypedLoop)]
async fn untyped_loop(text: &str) {
    for line in text.lines() {
        (ready(()) as Ready<()>).await;
    }
}

#[explicit_fsm(name = UntypedOutput, boxed)]
async fn untyped_output() -> u32 {
    roll().await + 1
}

async fn fill(buffer: &mut [u8]) {}

#[explicit_fsm(name = Lends, boxed)]
async fn lends(mut buffer: [u8; 4]) {
    fill(&mut buffer).await;
}

#[explicit_fsm(name = Extends)]
async fn extends(nap: Ready<()>) {
    let _text = &**&&String::new();
    nap.await;
}

#[explicit_fsm(name = Opaque)]
async fn opaque() -> impl Sized {}

#[explicit_fsm(name = Trusting)]
async fn trusting(pointer: *const u8) -> u8 {
    unsafe { *pointer }
}

struct Socket;

impl Socket {
    #[explicit_fsm(name = Read)]
    async fn read(&self) {}
}

#[explicit_fsm(boxed)]
async fn boxed_without_a_name() {}

fn main() {}
