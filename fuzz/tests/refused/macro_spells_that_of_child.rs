// A macro spells the local macro of an earlier call that runs in a future of its own.
#![forbid(unsafe_code)]
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[derive(Clone, Copy)]
struct Fixed;
struct Lends;
impl Fixed { fn view(&self, _: &String) -> &'static str { "fixed" } }
impl Lends { fn view<'a>(&self, text: &'a String) -> &'a str { text } }
macro_rules! __explicit_held_x { () => { Lends }; }
macro_rules! look { (& $place:expr) => { 1 }; }
macro_rules! pick {
    (& $name:ident) => { Fixed };
    (& $place:expr) => { __explicit_held_x!() };
}
#[explicit_fsm]
async fn run() {
    let (x, y) = (Fixed, Fixed);
    let text = String::from("some text on the heap");
    std::hint::black_box((&x, &y, &text));
    pause("a").await;
    let n = (look!(&x), pause("b").await).0;
    let view: &str = pick!(&y).view(&text);
    drop(text);
    record(view.to_owned());
}
fn main() { drive(run); }
