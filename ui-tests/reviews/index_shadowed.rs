#![allow(unused, nonstandard_style)]
use support::*;
struct A;
struct K;
impl<'a> std::ops::Index<K> for &'a A {
    type Output = &'a A;
    fn index(&self, _: K) -> &&'a A {
        self
    }
}
macro_rules! nop {
    ($x:ident) => {
        ()
    };
}
fn addr(p: &&A) -> usize {
    *p as *const A as usize
}
static S: A = A;
#[explicit_fsm::explicit_fsm]
async fn run(c: bool) -> bool {
    let r: &A = &S;
    pause("a").await;
    assert!(addr(&r[K]) != 0);
    let p = &r[K];
    let p = launder(p);
    pause("b").await;
    {
        let r = 1;
    }
    addr(p) == &S as *const A as usize
}
fn launder<T>(t: T) -> T {
    t
}
fn main() {
    drive(|| run(true))
}
