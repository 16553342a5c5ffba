// A pattern that takes all of a value may move none of it, and then its borrows stay good.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn no_payload(found: Option<Noisy>) -> bool {
    let seen = &found;
    match found {
        None => {
            let other = [noisy("other")];
            pause("later").await;
            other[0].touch();
            seen.is_some()
        }
        Some(found) => found.consume() > 0,
    }
}

#[explicit_fsm]
async fn copied_part(pair: (usize, Noisy)) -> usize {
    let first = &pair.0;
    let (count, moved) = pair;
    drop(moved);
    let table = [7; 8];
    step("later", &table).await[count] + *first
}

fn main() {
    drive(|| no_payload(None));
    drive(|| no_payload(Some(noisy("found"))));
    drive(|| copied_part((1, noisy("moved"))));
}
