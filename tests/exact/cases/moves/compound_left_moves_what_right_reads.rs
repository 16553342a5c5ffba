// The left side of `+=` moves a variable that the right side reads first. A `Copy` one may be read after.
use explicit_fsm::explicit_fsm;
use std::collections::BTreeMap;
use support::*;

#[explicit_fsm]
async fn count(key: String, number: usize) -> String {
    let (mut sizes, mut texts) = (BTreeMap::new(), BTreeMap::new());
    record(format!("{key} {number}"));
    pause("a").await;
    *sizes.entry(key).or_insert(0) += key.len();
    *texts.entry(number).or_insert(String::new()) += &number.to_string();
    pause("b").await;
    format!("{sizes:?} {texts:?}")
}

fn main() {
    drive(|| count(String::from("key"), 7));
}
