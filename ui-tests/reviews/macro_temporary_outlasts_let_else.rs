// A macro's temporary borrows a held reference unseen, and drops after the binding of a `let else` has overwritten that.
use explicit_fsm::explicit_fsm;
use support::*;
struct Grid(u64);
impl<'a> std::ops::Index<usize> for &'a Grid {
    type Output = &'a Grid;
    fn index(&self, _: usize) -> &&'a Grid {
        self
    }
}
struct Guard<'a>(&'a &'a Grid);
impl Guard<'_> {
    fn size(&self) -> usize {
        1
    }
}
impl Drop for Guard<'_> {
    fn drop(&mut self) {
        record(self.0.0)
    }
}
static GRID: Grid = Grid(7);
fn big<T>(_: T) -> [usize; 64] {
    [8; 64]
}
macro_rules! size {
    ($e:expr) => {
        Guard($e).size()
    };
}

#[explicit_fsm]
async fn run() {
    let r = &GRID;
    let g = &r[0];
    let Some(x) = Some(big((size!(g), pause("a").await, r.0))) else { return };
    pause("b").await;
    record(x[0]);
}
fn main() {
    drive(run)
}
