// Two arms borrow one part of a `&mut` scrutinee, and the first has a guard and awaits.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn mark(mut item: Option<Noisy>, waits: bool) {
    match &mut item {
        Some(item) if waits => {
            pause("wait").await;
            item.mark();
        }
        Some(item) => item.mark(),
        None => {}
    }
    match &item {
        ref borrow => {
            let filler = step("filler", [1u64; 4]).await;
            record(format!("{borrow:?} {filler:?}"));
        }
    }
}

fn main() {
    drive(|| mark(Some(noisy("item")), true));
    drive(|| mark(Some(noisy("item")), false));
}
