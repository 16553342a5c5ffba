#![allow(unused, nonstandard_style)]
use support::*;
struct A(u64);
struct K;
impl<'a> std::ops::Index<K> for &'a A {
    type Output = &'a A;
    fn index(&self, _: K) -> &&'a A {
        self
    }
}
static S: A = A(7);
#[explicit_fsm::explicit_fsm]
async fn run() -> u64 {
    let mut all = Vec::new();
    let r: &A = &S;
    all.push(&r[K]);
    pause("c").await;
    all[0].0
}
fn main() {
    drive(run)
}
