// As with a let, but for an assignment.
#![allow(unused)]
use explicit_fsm::explicit_fsm; use support::*;
struct Grid(u64);
impl<'a> std::ops::Index<usize> for &'a Grid { type Output = &'a Grid; fn index(&self, _: usize) -> &&'a Grid { self } }
struct Guard<'a>(&'a &'a Grid);
impl Guard<'_> { fn make(&self) -> [usize; 32] { [8; 32] } }
impl Drop for Guard<'_> { fn drop(&mut self) { record(self.0.0) } }
static GRID: Grid = Grid(7);
#[explicit_fsm]
async fn run() {
    let x;
    let r = &GRID;
    event(r[0].0);
    pause("a").await;
    x = Guard(&r[0]).make();
    pause("b").await;
    event(x[0]);
}
fn main() { drive(run) }
