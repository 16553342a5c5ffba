// A macro lies in an argument of `vec!` that is not parsed, and tells a name from an expression.
#![forbid(unsafe_code)]
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
#[derive(Clone, Copy, Default)]
struct Fixed;
#[derive(Clone, Copy, Default)]
struct Lends;
impl Fixed { fn view(&self, _: &String) -> &'static str { "fixed" } }
impl Lends { fn view<'a>(&self, text: &'a String) -> &'a str { text } }
macro_rules! pick { (& $name:ident, $t:expr) => { &(Fixed.view($t),) }; (& $place:expr, $t:expr) => { &(Lends.view($t),) }; }

#[explicit_fsm]
async fn run() {
    let x = Fixed;
    let text = String::from("some text on the heap");
    std::hint::black_box((&x, &text));
    pause("a").await;
    let mut view = "";
    vec![(view,) =*pick!(&x, &text)];
    drop(text);
    record(view.to_owned());
}
fn main() { drive(run); }
