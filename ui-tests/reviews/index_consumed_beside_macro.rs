// A later index is consumed while a macro's temporary borrows it.
// `IndexMut` runs while a macro's temporary borrows the indexed value.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use support::*;
struct V(Box<u64>, (u8, u8));
impl std::ops::Index<usize> for V {
    type Output = (u8, u8);
    fn index(&self, _: usize) -> &(u8, u8) {
        &self.1
    }
}
impl std::ops::IndexMut<usize> for V {
    fn index_mut(&mut self, _: usize) -> &mut (u8, u8) {
        self.0 = Box::new(2);
        &mut self.1
    }
}
struct Reader<'a>(&'a u64);
impl Reader<'_> {
    fn size(&self) -> usize {
        0
    }
}
impl Drop for Reader<'_> {
    fn drop(&mut self) {
        record(*self.0);
    }
}
macro_rules! size {
    (0, $name:ident . 0) => {
        0usize
    };
    (0, $value:expr) => {
        Reader(&*$value).size()
    };
}
async fn same(n: usize) -> usize {
    pause("b").await;
    n
}

struct Key(Box<u64>);
struct W((u8, u8));
impl std::ops::Index<usize> for W {
    type Output = W;
    fn index(&self, _: usize) -> &W {
        self
    }
}
impl std::ops::Index<Key> for W {
    type Output = (u8, u8);
    fn index(&self, _: Key) -> &(u8, u8) {
        &self.0
    }
}
impl std::ops::Index<&mut Key> for W {
    type Output = (u8, u8);
    fn index(&self, k: &mut Key) -> &(u8, u8) {
        k.0 = Box::new(2);
        &self.0
    }
}
#[explicit_fsm]
async fn run() {
    let w = W((0, 0));
    let k = Key(Box::new(1));
    pause("a").await;
    let (a, _) = w[same(size!(0, k.0)).await][k];
}
fn main() {
    drive(run)
}
