//! What `name = ..` assumes, and rustc finds to be wrong.
#![allow(warnings)]

use explicit_fsm::explicit_fsm;
use std::future::{Ready, ready};

#[explicit_fsm(name = MovedByCall)]
async fn moved_by_call(text: String, nap: Ready<()>) -> Vec<u8> {
    let bytes: Vec<u8> = text.into_bytes();
    nap.await;
    bytes
}

#[explicit_fsm(name = PartMoved)]
async fn part_moved(pair: (String, String), nap: Ready<()>) -> String {
    drop(pair.0);
    nap.await;
    pair.1
}

#[explicit_fsm(name = BorrowedByCall)]
async fn borrowed_by_call(text: String, nap: Ready<()>) -> usize {
    let word: &str = text.trim();
    nap.await;
    word.len()
}

async fn check() -> Result<u32, ()> {
    Ok(1)
}

#[explicit_fsm(name = Discarded, boxed)]
async fn discarded() -> Result<(), ()> {
    check().await?;
    Ok(())
}

#[explicit_fsm(name = NotSend, boxed)]
async fn not_send(shared: std::rc::Rc<u8>) {
    async move { drop(shared) }.await;
}

mod own_primitive {
    struct u32(String);

    #[explicit_fsm::explicit_fsm(name = Holds)]
    async fn holds(value: u32, nap: std::future::Ready<()>) {
        nap.await;
    }
}

mod lower_case_unit {
    struct token;

    #[explicit_fsm::explicit_fsm(name = Matches)]
    async fn matches(value: (self::token,), nap: std::future::Ready<()>) {
        let (token,) = value;
        nap.await;
    }

    #[explicit_fsm::explicit_fsm(name = Assigns)]
    async fn assigns(value: self::token, nap: std::future::Ready<()>) {
        token = value;
        nap.await;
    }
}

fn main() {}
