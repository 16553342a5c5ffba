//! Each function has one piece of advice. Its `_after` twin follows that.

use std::future::ready;
use std::hint::black_box;

async fn large() {
    let buffer = [0u8; 4000];
    ready(()).await;
    black_box(&buffer);
}

pub async fn store_once(frame: [u8; 1000]) -> u8 {
    ready(()).await;
    frame[0]
}

pub fn store_once_after(frame: [u8; 1000]) -> impl Future<Output = u8> {
    async move {
        ready(()).await;
        frame[0]
    }
}

pub async fn box_argument(frame: [u8; 1000]) -> u8 {
    ready(frame[0]).await
}

pub async fn box_argument_after(frame: &[u8; 1000]) -> u8 {
    ready(frame[0]).await
}

pub async fn end_scope() -> usize {
    let table = [7u64; 100];
    let count = table.iter().count();
    ready(count).await
}

pub async fn end_scope_after() -> usize {
    let count = {
        let table = [7u64; 100];
        table.iter().count()
    };
    ready(count).await
}

/// The value is needed in one state, and so can overlap the future of the next.
pub async fn overlap() {
    let table = [7u64; 100];
    ready(()).await;
    black_box(&table);
    ready([0u8; 600]).await;
}

pub async fn overlap_after() {
    {
        let table = [7u64; 100];
        ready(()).await;
        black_box(&table);
    }
    ready([0u8; 600]).await;
}

pub async fn end_scope_of_moved() {
    let names = [const { String::new() }; 20];
    black_box(&names);
    drop(names);
    ready(()).await;
}

pub async fn end_scope_of_moved_after() {
    {
        let names = [const { String::new() }; 20];
        black_box(&names);
        drop(names);
    }
    ready(()).await;
}

pub async fn box_future() {
    ready([0u8; 200]).await;
    large().await;
}

pub async fn box_future_after() {
    ready([0u8; 200]).await;
    Box::pin(large()).await;
}

/// Two states need the value, so no block would let it overlap anything.
pub async fn no_advice() {
    let table = [7u64; 100];
    ready(()).await;
    ready(()).await;
    black_box(&table);
    ready(()).await;
}
