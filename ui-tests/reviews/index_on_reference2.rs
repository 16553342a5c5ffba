#![allow(unused, nonstandard_style)]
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
#[explicit_fsm::explicit_fsm]
async fn run() -> u8 {
    let (mut a, mut b) = (Buf(vec![1; 64]), Buf(vec![2; 64]));
    let mut r = &mut a;
    let p = &mut r[0];
    pause("a").await;
    let first;
    {
        let old = std::mem::replace(p, &mut b);
        let seen = &old.0[0];
        r.0 = Vec::new();
        first = *seen;
    }
    first
}
fn main() {
    drive(run)
}
