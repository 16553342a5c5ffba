// Each use of a constant with interior mutability is a new temporary.
#![allow(const_item_interior_mutations)]
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use support::*;
const CELL: Cell<u32> = Cell::new(1);
#[explicit_fsm]
async fn run() -> u32 {
    CELL.replace(step("value", 5).await) + CELL.get()
}
fn main() {
    drive(run);
}
