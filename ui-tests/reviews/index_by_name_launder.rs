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
macro_rules! second {
    ($x:ident, $e:expr) => {
        $e
    };
}
static S: A = A(7);
#[explicit_fsm::explicit_fsm]
async fn run() -> u64 {
    let g = noisy("g");
    let r: &A = &S;
    let q = &r[K];
    let p = second!(g, q);
    pause("b").await;
    p.0
}
fn main() {
    drive(run)
}
