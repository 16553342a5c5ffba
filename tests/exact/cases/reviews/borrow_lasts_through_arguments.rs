// A call that only borrows its receiver lets its arguments use an earlier borrow.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let (mut list, sorted) = (vec![1, 2], vec![3, 4]);
    let (first, last) = (&list[0], &sorted[1]);
    list.push(step("a", *first).await);
    record(sorted.binary_search_by_key(&*last, |n| *n).is_ok());
}
fn main() {
    drive(run)
}
