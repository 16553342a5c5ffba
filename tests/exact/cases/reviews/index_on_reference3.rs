// An index borrows a held reference itself, which is then pointed elsewhere.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use std::ops::{Index, IndexMut};
use support::*;
struct Buf(Vec<u8>);
impl<'a> Index<usize> for &'a mut Buf {
    type Output = &'a mut Buf;
    fn index(&self, _: usize) -> &&'a mut Buf {
        self
    }
}
impl<'a> IndexMut<usize> for &'a mut Buf {
    fn index_mut(&mut self, _: usize) -> &mut &'a mut Buf {
        self
    }
}
#[explicit_fsm]
async fn inner<'a>(a: &'a mut Buf, b: &'a mut Buf) -> u8 {
    let mut r: &mut Buf = a;
    let p = &mut r[0];
    pause("a").await;
    let old = std::mem::replace(p, b);
    let seen = &old.0[0];
    r.0 = Vec::new();
    *seen
}
async fn run() -> u8 {
    inner(&mut Buf(vec![1; 64]), &mut Buf(vec![2; 64])).await
}
fn main() {
    drive(run)
}
