// In the last step, a macro's closure is stored in a parameter through a macro that takes a name.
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
        &mut *$s
    };
}
#[explicit_fsm]
async fn inner<'a>(text: &'a String, out: &mut Vec<F<'a>>) {
    let r = &text;
    let o = &out;
    pause("a").await;
    record(r.len() + o.len());
    let f = lazy!(text.len());
    Vec::push(place!(out), f);
}
async fn run() {
    let t = String::from("some text");
    let mut out = Vec::new();
    inner(&t, &mut out).await;
    record(out[0]());
}
fn main() {
    drive(run)
}
