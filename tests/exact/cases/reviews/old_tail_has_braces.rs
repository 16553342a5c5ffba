//@ edition: 2021
// The same as old_tail_join, with a tail that gets braces in the step too.
#![allow(unused)]
use explicit_fsm::explicit_fsm; use support::*;
struct Grid(u64);
impl<'a> std::ops::Index<usize> for &'a Grid { type Output = &'a Grid; fn index(&self, _: usize) -> &&'a Grid { self } }
struct Guard<'a>(&'a &'a Grid);
impl Drop for Guard<'_> { fn drop(&mut self) { record(self.0.0) } }
fn make() -> [usize; 32] { [8; 32] }
static GRID: Grid = Grid(7);
#[explicit_fsm]
async fn run() {
let x = if eval("c", true) { let r = &GRID; event(r[0].0); let mut v = Vec::new(); if eval("d", false) { v.push(1u8); pause("a").await; return; } v.push(2); let g = Guard(&r[0]); make().map(|n| n) } else { pause("b").await; make() };
event(x[0]);
}
fn main() { drive(run) }
