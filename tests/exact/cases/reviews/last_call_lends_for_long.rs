// The value of a last call may be returned, or be the next receiver.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Node {
    next: Option<Box<Node>>,
    n: u32,
}
impl Node {
    fn step(&mut self) -> Option<&mut Node> {
        self.next.as_deref_mut()
    }
}
fn id<T>(t: T) -> T {
    t
}
#[explicit_fsm]
async fn tail<'a, T>(v: &'a mut Vec<T>, i: usize) -> Option<&'a mut T> {
    let w = id(v);
    let n = w.len();
    pause("a").await;
    w.get_mut(i)
}
#[explicit_fsm]
async fn tail2<'a, T>(v: &'a mut Vec<T>, i: usize) -> Option<&'a mut T> {
    let w = id(v);
    let n = w.len();
    pause("a").await;
    if i > 0 {
        return w.iter_mut().find(|_| true);
    }
    pause("b").await;
    None
}
#[explicit_fsm]
async fn tail3<'a, T>(v: &'a mut Vec<T>, i: usize) -> impl Iterator<Item = &'a mut T> + 'a {
    let w = id(v);
    let n = w.len();
    pause("a").await;
    w.iter_mut()
}
#[explicit_fsm]
async fn cursor(head: &mut Node) -> u32 {
    let mut cur = id(head);
    cur.step();
    pause("a").await;
    for _ in 0..2 {
        cur = cur.step().unwrap();
    }
    pause("b").await;
    cur.n
}
struct B<'a>(Vec<&'a str>, u8);
impl<'a> B<'a> {
    fn add(&mut self, s: &'a str) -> usize {
        s.len()
    }
    fn n(&self) -> u8 {
        1
    }
    fn with(self, s: &'a str) -> usize {
        s.len()
    }
}
#[explicit_fsm]
async fn with() -> usize {
    let mut b = B(vec![], 1);
    b.n();
    pause("a").await;
    let s = String::from("abc");
    b.with(&s)
}
#[explicit_fsm]
async fn run() {
    let mut v = vec![1, 2];
    record(tail(&mut v, 1).await.is_some());
    record(tail2(&mut v, 1).await.is_some());
    record(tail3(&mut v, 1).await.count());
    let mut n = Node {
        n: 0,
        next: Some(Box::new(Node { n: 1, next: Some(Box::new(Node { n: 2, next: None })) })),
    };
    record(cursor(&mut n).await);
    record(with().await);
}
fn main() {
    drive(run)
}
