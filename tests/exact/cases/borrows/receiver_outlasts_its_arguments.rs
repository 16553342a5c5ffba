// A receiver that is copied or reborrowed keeps its room until the call, and while it is used.
use explicit_fsm::explicit_fsm;
use support::*;

#[derive(Clone, Copy)]
struct Point {
    x: usize,
    y: usize,
}

impl Point {
    fn sum(self) -> usize {
        self.x + self.y
    }

    fn plus(self, n: usize) -> Step<usize> {
        step("plus", self.sum() + n)
    }
}

fn point(x: usize, y: usize) -> Point {
    Point { x, y }
}

struct Connection(usize);

impl Connection {
    async fn send(&self, bytes: Vec<u8>) -> usize {
        step("send", self.0).await + bytes.len()
    }
}

#[explicit_fsm]
async fn copied() -> usize {
    let first = point(1, 2);
    first.plus(point(30, 40).sum()).await
}

#[explicit_fsm]
async fn temporaries(list: &[u8]) -> usize {
    step("least", list.len().min(eval("most", 9usize).max(5))).await
}

#[explicit_fsm]
async fn reborrowed(all: Vec<Connection>) -> usize {
    let mut total = 0;
    for connection in &all {
        total += connection.send(String::from("ab").into_bytes()).await;
    }
    total
}

#[explicit_fsm]
async fn field_after_the_call() -> usize {
    let first = point(1, 2);
    let small = first.sum();
    let second = point(30, 40);
    let large = second.sum();
    let x = first.x;
    pause("later").await;
    small + large + x
}

fn main() {
    drive(copied);
    drive(|| temporaries(&[1, 2]));
    drive(|| reborrowed(vec![Connection(10), Connection(20)]));
    drive(field_after_the_call);
}
