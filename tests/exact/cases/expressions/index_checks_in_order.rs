// An index is checked after it is awaited, and before the next operand.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(index: usize) -> u32 {
    let (array, list) = ([1, 2], vec![3, 4, 5]);
    list[index]
        + eval("list", &list)[step("a", index).await]
        + array[step("b", index).await]
        + eval("end", 0)
}
fn main() {
    for index in [1, 2, 3] {
        drive(|| run(index));
    }
}
