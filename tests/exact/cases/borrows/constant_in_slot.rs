// A borrowed constant that gets a slot keeps the type that is expected of it, and its quotation.
use explicit_fsm::explicit_fsm;
use support::*;

use std::fmt::Debug;

struct Port(u16);

async fn show(all: &[Box<dyn Debug>], size: &dyn Fn(&str) -> usize) -> usize {
    pause("show").await;
    size(&format!("{all:?}"))
}

#[explicit_fsm]
async fn borrow() -> usize {
    let size = show(&[Box::new(1), Box::new("two")], &|text| text.len()).await;
    assert!(step("port", &Port(80)).await.0 == 81);
    size
}

fn main() {
    drive(borrow);
}
