// A macro's closure is stored through the value of a macro that takes a name.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;
type F<'a> = Box<dyn Fn() -> usize + 'a>;
macro_rules! lazy {
    ($e:expr) => {
        Box::new(|| $e) as F
    };
}
macro_rules! place {
    ($s:ident) => {
        &mut $s
    };
}

#[explicit_fsm]
async fn run() {
    let text = String::from("some text");
    let mut list = Vec::new();
    let f = lazy!(text.len());
    Vec::push(place!(list), f);
    pause("a").await;
    record(list[0]());
    record(text.len());
}
fn main() {
    drive(run)
}
