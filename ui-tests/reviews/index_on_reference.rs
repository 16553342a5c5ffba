#![allow(unused)]
use std::ops::{Index, IndexMut};
use support::*;
struct Buf(Vec<u8>);
impl<'a> Index<()> for &'a mut Buf {
    type Output = &'a mut Buf;
    fn index(&self, _: ()) -> &&'a mut Buf {
        self
    }
}
impl<'a> IndexMut<()> for &'a mut Buf {
    fn index_mut(&mut self, _: ()) -> &mut &'a mut Buf {
        self
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() -> u8 {
    let (mut a, mut b) = (Buf(vec![1; 64]), Buf(vec![2; 64]));
    let mut r = &mut a;
    let p = &mut r[()];
    pause("a").await;
    let old = std::mem::replace(p, &mut b);
    let first = &old.0[0];
    r.0 = Vec::new();
    *first
}
fn main() {
    drive(run)
}
