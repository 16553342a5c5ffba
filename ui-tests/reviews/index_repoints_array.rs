// rustc finds an array after its index, and so reads the row that the index has pointed the reference at.
use explicit_fsm::explicit_fsm;
use support::*;

static GRIDS: [[[usize; 2]; 1]; 2] = [[[1, 2]], [[3, 4]]];

async fn advance(rest: &mut &[usize]) -> usize {
    *rest = &rest[1..];
    0
}

#[explicit_fsm]
async fn run() {
    let mut rest: &[usize] = &GRIDS[0][0];
    record(rest[advance(&mut rest).await]);
}

#[explicit_fsm]
async fn nested() {
    let mut grid = &GRIDS[0];
    record(
        grid[0][{
            grid = &GRIDS[1];
            step("column", 1_usize).await
        }],
    );
}

fn main() {
    drive(run)
}
