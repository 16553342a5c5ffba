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
    let r: &A = &S;
    if eval("c", false) {
        pause("x").await;
        println!("{}", r.0);
        return 0;
    }
    pause("a").await;
    let p = &r[K];
    pause("b").await;
    record(r.0);
    let z = [16usize; 32];
    pause("c").await;
    p.0 + z[0] as u64
}
fn main() {
    drive(run)
}
