//! Prints the name and size of each of its futures.

use std::future::{pending, ready};
use std::hint::black_box;

struct Link<T>(T);

impl<T> Link<T> {
    async fn read_command(&self, limit: usize) -> u8 {
        let buffer = [0u8; 1000];
        pending::<()>().await;
        buffer[limit]
    }
}

trait Source {
    async fn fetch(&self) -> u32;

    async fn twice(&self) -> u32 {
        self.fetch().await + self.fetch().await
    }
}

mod net {
    pub struct Größe;

    impl super::Source for Größe {
        async fn fetch(&self) -> u32 {
            std::future::ready(1).await
        }
    }
}

async fn shadows(value: u16) {
    let value = [value; 50];
    black_box(&value);
    let small = 1u8;
    black_box(&small);
    let small = [small; 777];
    ready(()).await;
    black_box(&small);
}

async fn patterns((a, b): (u8, u64), _: u8, _: u32) -> u64 {
    for _ in 0..a {
        for _ in [b; 3] {
            ready(()).await;
        }
    }
    b
}

#[repr(align(64))]
struct Aligned(u8);

async fn aligned(first: bool) -> u8 {
    let value = Aligned(1);
    if first { Link(()).read_command(0).await } else { ready(2).await }.max(black_box(&value).0)
}

async fn checked(a: u64) {
    debug_assert!(ready([a; 40]).await[0] > 0);
    #[cfg(debug_assertions)]
    let _log = vec![a; 2];
    ready(()).await;
}

async fn recursive(depth: u8) {
    if depth > 0 {
        Box::pin(recursive(depth - 1)).await;
    }
}

async fn generic<T>(value: T) -> T {
    ready(()).await;
    value
}

async fn empty() {}

#[allow(dead_code)]
async fn never_used<T>(_: T) {}

fn block(text: String) -> impl Future<Output = usize> {
    async move { ready(()).await; text.len() }
}

fn closure() -> impl AsyncFn(u32) -> u32 {
    async |number| ready(number).await + number
}

fn show(name: &str, future: impl Future) {
    println!("{name} {}", size_of_val(&future));
}

fn main() {
    show("Link::read_command", Link(()).read_command(0));
    show("Größe::fetch", net::Größe.fetch());
    show("Source::twice", net::Größe.twice());
    show("shadows", shadows(1));
    show("patterns", patterns((1, 2), 3, 4));
    show("aligned", aligned(true));
    show("checked", checked(1));
    show("recursive", recursive(1));
    drop(generic(0u8));
    show("generic", generic([0u8; 99]));
    show("empty", empty());
    show("block::{async block}", block(String::new()));
    show("closure::{async closure}", closure()(1));
}
