// A macro spells one that only the checked copy defines.
#![forbid(unsafe_code)]
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[derive(Clone, Copy)]
struct Fixed;
struct Lends;
impl Fixed { fn view(&self, _: &String) -> &'static str { "fixed" } }
impl Lends { fn view<'a>(&self, text: &'a String) -> &'a str { text } }
macro_rules! __explicit_variable_0 { () => { Lends }; }
macro_rules! pick {
    (& $name:ident) => { Fixed };
    (& $place:expr) => { __explicit_variable_0!() };
}
#[explicit_fsm]
async fn run() {
    let x = &Fixed;
    let text = String::from("some text on the heap");
    std::hint::black_box(&text);
    pause("a").await;
    let view: &str = pick!(&text).view(&text);
    drop(text);
    record(view.to_owned());
}
fn main() { drive(run); }
