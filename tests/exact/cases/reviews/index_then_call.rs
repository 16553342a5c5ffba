// An index borrows a reference itself, which a later call lets leave its slot unchecked.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use std::ops::{Index, IndexMut};
use support::*;

struct Buf(Vec<u8>);
impl Buf {
    fn reset(&mut self) { self.0 = Vec::new(); }
}
impl<'a> Index<()> for &'a mut Buf {
    type Output = Self;
    fn index(&self, _: ()) -> &Self { self }
}
impl<'a> IndexMut<()> for &'a mut Buf {
    fn index_mut(&mut self, _: ()) -> &mut Self { self }
}
#[explicit_fsm]
async fn run() -> u8 {
    let mut a = Buf(vec![1; 64]);
    let mut b = Buf(vec![2; 64]);
    let other = &mut b;
    let mut r = &mut a;
    let p = &mut r[()];
    pause("a").await;
    let old = std::mem::replace(p, other);
    let first = &old.0[0];
    r.reset();
    *first
}

fn main() {
    drive(run);
}
